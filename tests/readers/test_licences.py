import pytest

from certnano.readers.licences import find_licence

CC = "https://creativecommons.org/"


@pytest.mark.parametrize(
    ("text", "licence"),
    [
        ("see http://creativecommons.org/licenses/by-nc/3.0/legalcode.", f"{CC}licenses/by-nc/3.0/"),
        ("Creative Commons Attribution-NonCommercial-NoDerivatives 4.0 International", f"{CC}licenses/by-nc-nd/4.0/"),
        ("CC BY-SA 4.0", f"{CC}licenses/by-sa/4.0/"),
        ("under the Creative Commons Attribution License, which permits", "CC BY"),
        (f"Creative Commons Attribution 4.0 License. Data: {CC}publicdomain/zero/1.0/", f"{CC}licenses/by/4.0/"),
        ("All rights reserved.", None),
    ],
)
def test_licences(text, licence):
    assert find_licence(text) == licence
