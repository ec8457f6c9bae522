"""A classifier's equivalent in scikit-learn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from linclass_app.methods.scikit_learn.calls import source
from linclass_app.methods.scikit_learn.equivalent import Equivalent, NoEquivalent
from linclass_app.scene.definition import Definition

UNLIKE_MEMBERS = "Each of our two-class models picks its own automatic settings; scikit-learn's are alike."
WEIGHED_DIFFERENTLY = "Where the two-class models contradict each other, their scores are weighed differently."


class Equivalents(Definition):
    """The part of an entry that the exported script and the cross-check need."""

    members_score_alike = (
        True  # whether scikit-learn's multiclass schemes weigh their members by the scores that ours do
    )

    def equivalent(self, ours: Any) -> Equivalent | NoEquivalent:
        """From a fitted estimator to scikit-learn's, for the exported script and the cross-check."""
        return NoEquivalent(f"LinClass knows no equivalent of {self.name} in scikit-learn.")

    def equivalent_on_texts(self, ours: Any) -> Equivalent | NoEquivalent:
        """The same for sparse counts, which some of scikit-learn's solvers refuse or treat in another way."""
        return self.equivalent(ours)

    def member_equivalent(self, members: Sequence[Any]) -> Equivalent | NoEquivalent:
        """The one model of scikit-learn's that stands for all the two-class models of a multiclass scheme."""
        equivalents = [self.equivalent(member) for member in members]
        if isinstance(first := equivalents[0], NoEquivalent):
            return first
        found = [each for each in equivalents if isinstance(each, Equivalent)]
        differences = [words for each in found for words in each.differences]
        if len({source(each.model) for each in found}) > 1:
            differences.append(UNLIKE_MEMBERS)
        if not first.same_scores or not self.members_score_alike:
            differences.append(WEIGHED_DIFFERENTLY)
        return replace(first, differences=tuple(dict.fromkeys(differences)))
