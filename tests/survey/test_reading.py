import pytest

from certnano.errors import InputError

COUNTS = "S1-High,S1-Mid-way,S1-Low,s2-1,S2-2\n9,1,0,8,2\n1,8,1,5,5\n0,2,8,1,9\n7,3,0,9,0\n2,2,6,3,7\n"
ANSWERS = "survey,statement,rater,category\n" + "".join(
    f"pilot,s{statement},r{rater},{['low', 'High', 'medium'][(statement + rater // 2) % 3]}\n"
    for statement in range(5)
    for rater in range(3)
)


def contents(study):
    return [(one.name, one.categories, one.statements, one.counts.tolist()) for one in study.surveys]


def test_a_columns_survey_ends_at_its_first_hyphen_in_any_case(read):
    first, second = read(COUNTS).surveys
    assert (first.name, first.categories) == ("S1", ("high", "mid-way", "low"))
    assert (second.name, second.categories, second.counts[2].tolist()) == ("S2", ("1", "2"), [1, 9])


@pytest.mark.parametrize("clean", [COUNTS, ANSWERS])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheets_file_reads_like_the_clean_one(read, clean, encoding):
    saved = clean.replace(",", " ; ").replace("\n", ";\r\n;;;\r\n\r\n")
    assert contents(read(saved, encoding)) == contents(read(clean))


def test_blank_cells_decimals_and_totals(read):
    rows = ["id,S1-a,S1-b,Total", "v,3.0,,3", 'w,"1,0",2,3', "x,0,3,3", "y,2,1,3", "z,3,0,3", "Total,9,6,15"]
    study = read("\n".join(rows))
    assert contents(study) == [("S1", ("a", "b"), tuple("vwxyz"), [[3, 0], [1, 2], [0, 3], [2, 1], [3, 0]])]
    assert len(study.notes) == 3


def test_a_statement_may_be_missing_from_one_survey(read):
    first, second = read(COUNTS + "3,3,3,,\n").surveys
    assert (len(first.statements), len(second.statements)) == (6, 5)


def test_answers_are_counted_from_most_to_least_certain(read):
    (survey,) = read(ANSWERS).surveys
    assert (survey.categories, survey.ordered) == (("High", "medium", "low"), True)
    assert survey.counts[0].tolist() == [1, 0, 2]


def test_categories_give_the_order_and_choices_that_nobody_took(read):
    text = ANSWERS.replace("High", "sure")
    assert not read(text).surveys[0].ordered
    (survey,) = read(text, categories=["Pilot=sure,medium,low,none"]).surveys
    assert (survey.ordered, survey.counts[0].tolist()) == (True, [1, 0, 2, 0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COUNTS.replace("1,8,1", "1,-8,1"), "line 3: the count -8 under s1-mid-way is negative"),
        (COUNTS.replace("1,8,1", "1,1.000,1"), "line 3: '1.000' under s1-mid-way is not a count"),
        (COUNTS.replace("0,2,8", "0,0,0"), "line 4: statement 3 has no answers in S1"),
        ("id,a,b\nx,1,2\ny,,\n", "line 3: statement y has no answers"),
        ("id,a,b\nx,1,2\nx,2,1\n", "line 3: statement x is also on line 2"),
        (COUNTS.removesuffix("2,2,6,3,7\n"), "line 5: too few statements; S1 ends with 4"),
        ("S1-a,S1-b\n", "no statements"),
        ("S1-a\n1\n2\n3\n4\n5\n", "needs 2 to 20 categories"),
        (ANSWERS + "pilot,s0,R0,low\n", "line 17: R0 already rated statement s0 on line 2"),
        (ANSWERS + "pilot,s9,r0,NA\n", "line 17: statement s9 has no answers"),
        (ANSWERS + "pilot,s9,,low\n", "line 17: the rater is missing"),
        (ANSWERS.replace("rater", "reader"), "no column named rater"),
    ],
)
def test_bad_input_names_the_line_and_the_cause(read, text, message):
    with pytest.raises(InputError) as error:
        read(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("option", "message"),
    [("high,low", "'medium' is not among"), ("other=a,b", "names the survey other"), ("high", "two or more")],
)
def test_categories_must_fit_the_file(read, option, message):
    with pytest.raises(InputError, match=message):
        read(ANSWERS, categories=[option])


def test_texts_must_be_as_many_as_statements(read, tmp_path):
    (tmp_path / "texts.txt").write_text("X binds Y.\n")
    with pytest.raises(InputError, match="has 1 statements"):
        read(COUNTS, texts=tmp_path / "texts.txt")
