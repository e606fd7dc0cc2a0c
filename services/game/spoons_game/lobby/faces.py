"""Gives the people at a table faces that differ."""

from collections.abc import Iterable, Mapping

FACES = range(16)


def distinct_faces(people: Iterable[str], wanted: Mapping[str, int]) -> dict[str, int]:
    """Of two who want the same, the earlier has it. Only once all are taken does one repeat."""
    people = list(people)
    faces: dict[str, int] = {}
    for one in people[: len(FACES)]:
        if one in wanted and wanted[one] not in faces.values():
            faces[one] = wanted[one]
    spare = iter([face for face in FACES if face not in faces.values()])
    return {one: faces[one] if one in faces else next(spare, wanted.get(one, 0)) for one in people}
