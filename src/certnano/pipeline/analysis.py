"""Everything that is done to one paper on its own."""

from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.certainty import CertaintyModel
from certnano.encoders import load_encoder
from certnano.folder.summary import Options
from certnano.grounding import load_grounder
from certnano.identifiers import paper_iri
from certnano.model.mined import MinedPaper
from certnano.model.paper import Paper
from certnano.pipeline.outcomes import CpuSeconds, timed
from certnano.rigour import Profiler, load_criteria


class Analyser:
    """Holds the models that the options name."""

    def __init__(self, options: Options) -> None:
        self._model = CertaintyModel.load(Path(options.model) if options.model else None)
        self._keep_all = options.keep_all
        self._finder = AssertionFinder(self._model)
        criteria = load_criteria(Path(options.criteria) if options.criteria else None)
        self._profiler = Profiler(load_encoder(options.encoder), criteria)
        vocabularies = [Path(name) for name in options.ontologies]
        self._grounder = load_grounder(vocabularies, ner=options.ner) if vocabularies or options.ner else None

    def analyse(self, paper: Paper, cpu: CpuSeconds | None = None) -> MinedPaper:
        """Adds the time of each step to ``cpu``."""
        cpu = {} if cpu is None else cpu
        with timed(cpu, "assertions"):
            assertions = self._finder.find(paper, every_role=self._keep_all)
        if self._grounder:
            with timed(cpu, "grounding"):
                assertions = self._grounder.ground(paper, assertions)
        with timed(cpu, "rigour"):
            rigour = self._profiler.profile(paper)
        return MinedPaper(
            work=paper_iri(paper),
            paper=paper,
            assertions=assertions,
            rigour=rigour,
            certainty_model=self._model.stamp,
            encoder=self._profiler.stamp,
        )
