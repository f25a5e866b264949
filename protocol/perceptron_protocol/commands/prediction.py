"""Commands for predicting the labels of objects that were not in the training bag."""

from perceptron_protocol.types import Id, Label, PredictedLabel, TaggedStruct


class Guess(TaggedStruct, frozen=True, tag="guess"):
    """Seated: guess an object's true `label`, and the label that the line predicts (`call`).

    A `label` of 0 means neither class. The guess can be replaced until the object is revealed.
    """

    object_id: Id
    label: PredictedLabel
    call: Label


class RevealObject(TaggedStruct, frozen=True, tag="reveal-object"):
    """Host: close the guessing on the current object, and reveal its label and the line's prediction."""

    object_id: Id


class NextObject(TaggedStruct, frozen=True, tag="next-object"):
    """Host: advance to the next object. `object_id` is the current one, which must have been revealed."""

    object_id: Id


PredictionCommand = Guess | RevealObject | NextObject
