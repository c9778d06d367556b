"""Reader studies: how many categories of certainty readers perceive, and how well they agree (extra ``survey``)."""

from certnano.survey.analysis import Options, Results, analyse
from certnano.survey.answers import Study, Survey
from certnano.survey.reading import read_study
from certnano.survey.writing import write_results

__all__ = ["Options", "Results", "Study", "Survey", "analyse", "read_study", "write_results"]
