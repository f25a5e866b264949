"""Commands that create, delete and list workshops."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol import limits
from perceptron_protocol.types import Id, InputText, JoinCode, LessonName, TaggedStruct


class CreateWorkshop(TaggedStruct, frozen=True, tag="create-workshop"):
    """Admin: create a workshop. The `done` reply has its join code.

    `seed` makes the draws reproducible; without it they are unpredictable. The lesson is either the built-in
    `lesson`, or `lesson_file`, the text of a TOML file. `teams` overrides the lesson's number of teams.
    """

    title: InputText = ""
    teams: Annotated[int, Meta(ge=2, le=limits.MAX_TEAMS)] | None = None
    seed: int | None = None
    lesson: LessonName | None = None
    lesson_file: Annotated[str, Meta(max_length=limits.MAX_LESSON_LENGTH)] | None = None


class DeleteWorkshop(TaggedStruct, frozen=True, tag="delete-workshop"):
    """Admin: delete the workshop that has the join code `code`."""

    code: JoinCode


class ListWorkshops(TaggedStruct, frozen=True, tag="list-workshops"):
    """Admin: select the `page`, from 0, that the `desk` section lists."""

    page: Id


AdminCommand = CreateWorkshop | DeleteWorkshop | ListWorkshops
