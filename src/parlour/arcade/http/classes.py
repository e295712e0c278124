"""The routes of classes: the teacher's, which are part of the desk, and those of students and the projector."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field

from parlour.arcade.classes import roster
from parlour.arcade.classes.lessons import RoundPlan
from parlour.arcade.classes.school import School
from parlour.arcade.classes.store import Class, Student
from parlour.arcade.documents import Documents
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.openapi import router_for
from parlour.arcade.replies.classes import (
    Assignment,
    Classes,
    Projection,
    StudentsKey,
    TeachersView,
    Unpicked,
)
from parlour.core import sheets
from parlour.core.errors import NoSuchRoom, Refusal
from parlour.core.types import Json

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Code = Annotated[str, Path(max_length=32)]
File = Literal["class.xlsx", "decisions.csv", "students.csv", "talk.csv"]


class NewClass(BaseModel):
    title: str = Field("", max_length=60)
    roster: str = Field("", max_length=2**20, description="The class list, as CSV or as a name a line.")
    uses_real_names: bool = Field(False, description="Otherwise students play under made-up names.")


class ChangeOfAStudent(BaseModel):
    is_absent: bool | None = None
    listed_group: str | None = Field(None, max_length=roster.LONGEST)
    is_picked: Literal[False] | None = Field(None, description="Lets their name be picked again.")


class Arrival(BaseModel):
    number: int | None = Field(None, description="Of a name that nobody has picked.")
    name: str = Field("", max_length=roster.LONGEST, description="For a student who is not on the list.")
    id: str = Field("", max_length=roster.LONGEST)


def _require(school: School | None) -> School:
    if school is None:
        raise Refusal("Classes need the arcade's own chain, whose clock a teacher can stop.")
    return school


def _student(kept: Class, number: int) -> Student:
    if not 1 <= number <= len(kept.students):
        raise NoSuchRoom(f"This class has no student {number}.")
    return kept.students[number - 1]


def teachers_routes(school: School | None, documents: Documents) -> APIRouter:
    router = APIRouter(prefix="/classes")

    def numbered(number: int) -> Class:
        return _require(school).register.numbered(number)

    def shown(kept: Class, response: Response, **more: Any) -> Json:
        response.headers["Cache-Control"] = "no-store"
        return documents.named(_require(school).for_the_teacher(kept) | more)

    @router.get("", response_model=Classes)
    def list_classes() -> Json:
        """The classes, the newest first."""
        kept = list(school.register.classes.values())[::-1] if school else []
        rows = [
            {
                "number": each.number,
                "title": each.title,
                "students": len(each.students),
                "rounds": len(each.rounds),
            }
            for each in kept
        ]
        return {"classes": rows, "names": {}}

    @router.post("", response_model=TeachersView)
    def create_a_class(body: NewClass, response: Response) -> Json:
        """Makes a class, with a player for each student on its roster."""
        students, passed_over = roster.read(body.roster)
        kept = _require(school).register.create(body.title, students, uses_real_names=body.uses_real_names)
        return shown(kept, response, passed_over=passed_over)

    @router.get("/{number}", response_model=TeachersView)
    def show_a_class(number: int, response: Response) -> Json:
        """A class's students, with their keys, and its latest round."""
        return shown(numbered(number), response)

    @router.delete("/{number}", response_model=Classes)
    def delete_a_class(number: int) -> Json:
        """Forgets a class's real names and ids. Its players, rooms and chips stay."""
        _require(school).lessons.pause(numbered(number), is_paused=False)
        _require(school).register.delete(numbered(number))
        return list_classes()

    @router.post("/{number}/students/{student}", response_model=TeachersView)
    def change_a_student(number: int, student: int, body: ChangeOfAStudent, response: Response) -> Json:
        """Marks a student as absent or back, lists them in a group, or frees their name."""
        kept = numbered(number)
        vars(_student(kept, student)).update(body.model_dump(exclude_none=True))
        _require(school).register.save(kept)
        return shown(kept, response)

    @router.post("/{number}/rounds", response_model=TeachersView)
    def start_a_round(number: int, plan: RoundPlan, response: Response) -> Json:
        """Deals the students who are here into rooms, which all start together."""
        _require(school).lessons.start(numbered(number), plan)
        return shown(numbered(number), response)

    @router.post("/{number}/round/{act}", response_model=TeachersView)
    def pause_or_end(number: int, act: Literal["pause", "resume", "end"], response: Response) -> Json:
        """Pauses, resumes or ends every room of the round. A pause stops the whole arcade's clock."""
        if act == "end":
            _require(school).lessons.end(numbered(number))
        else:
            _require(school).lessons.pause(numbered(number), is_paused=act == "pause")
        return shown(numbered(number), response)

    @router.post(
        "/{number}/sheets/{file}",
        response_class=Response,
        responses={200: {"content": {WORKBOOK: {}, "text/csv": {}}}},
    )
    def make_a_sheet(number: int, file: File) -> Response:
        """Claims what the students are owed, and gives the class's sheets as a workbook, or one of them as CSV."""
        _require(school).lessons.pay_out(numbered(number))
        made, headers = _require(school).results.sheets(numbered(number)), {"Cache-Control": "no-store"}
        if file == "class.xlsx":
            return Response(sheets.as_a_workbook(made), headers=headers, media_type=WORKBOOK)
        return Response(
            sheets.as_csv(*made[file.removesuffix(".csv")]), headers=headers, media_type="text/csv"
        )

    return router


def routes(school: School | None, documents: Documents) -> APIRouter:
    router = router_for("/api", "Classes")

    def with_the_code(code: str) -> Class:
        return _require(school).register.with_the_code(code)

    @router.get("/class")
    def find_my_room(request: Request) -> Assignment:
        """Where the student whose pass this is should be. Asking counts as being present."""
        found = _require(school).register.student_who_is(visitor_of(request).player)
        if found is None:
            raise NoSuchRoom("You are in no class.")
        _require(school).register.note_that_they_are_here(*found)
        return _require(school).for_a_student(*found)

    @router.get("/classes/{code}", response_model=Projection)
    def project(code: Code) -> Json:
        """What a class's projector shows."""
        return documents.named(_require(school).for_the_projector(with_the_code(code)))

    @router.get("/classes/{code}/students")
    def list_unpicked(code: Code) -> Unpicked:
        """The names that a student can pick."""
        kept = with_the_code(code)
        return {"title": kept.title, "students": _require(school).names_to_pick(kept)}

    @router.post("/classes/{code}/students")
    def join_a_class(code: Code, body: Arrival) -> StudentsKey:
        """Gives a student their key, once."""
        kept, register = with_the_code(code), _require(school).register
        student = (
            register.add(kept, body.name, body.id) if body.number is None else _student(kept, body.number)
        )
        return {"key": register.pick(kept, student).secret.hex()}

    return router
