"""Turns pictures that are wanted into bytes: from the cache where it can, else on every core."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from cardgen.faces.face import Face, Progress, no_progress
from cardgen.support.cache import Cache, digest
from cardgen.support.workers import cores, in_parallel

# Each face comes with its whole batch, which is sent once for all the faces of one parcel.
_FACES_A_PARCEL = 6
_FACES_A_PROCESS = 12  # fewer are done before another process has started


class Job(Protocol):
    @property
    def faces(self) -> Sequence[Face]: ...

    @property
    def recipe(self) -> str:
        """All that decides the result, besides how the faces were drawn."""

    def __call__(self) -> bytes: ...


def _do(parcel: list[Job]) -> list[bytes]:
    return [job() for job in parcel]


class ImageRenderer:
    def __init__(self, jobs: int | None = None, cache: bool = True, progress: Progress = no_progress) -> None:
        self.jobs, self.cache, self.progress = jobs, Cache(cache), progress
        self._batches: dict[bytes, str] = {}

    def render(self, task: str, jobs: Sequence[Job]) -> Iterator[tuple[int, bytes]]:
        """Yields each job's index and result, in no set order. Equal jobs are done once."""
        wanted: dict[str, list[int]] = {}
        for index, job in enumerate(jobs):
            wanted.setdefault(self._key(job), []).append(index)
        self.progress(task, 0, len(wanted))
        for done, (key, data) in enumerate(self._results({k: jobs[at[0]] for k, at in wanted.items()}), 1):
            self.progress(task, done, len(wanted))
            yield from ((index, data) for index in wanted[key])

    def files(self, task: str, jobs: Mapping[str, Job]) -> Iterator[tuple[str, bytes]]:
        """Like `render`, for jobs that are given by the names of their files."""
        names = list(jobs)
        return ((names[at], data) for at, data in self.render(task, list(jobs.values())))

    def _results(self, jobs: dict[str, Job]) -> Iterator[tuple[str, bytes]]:
        parcels: list[list[str]] = []
        total = room = 0
        for key, job in jobs.items():
            if (known := self.cache.get(key)) is not None:
                yield key, known
                continue
            if room <= 0:
                parcels.append([])
                room = _FACES_A_PARCEL
            parcels[-1].append(key)
            weight = len(job.faces) or 1
            room, total = room - weight, total + weight
        processes = min(self.jobs or cores(), math.ceil(total / _FACES_A_PROCESS))
        results = in_parallel(_do, [[jobs[key] for key in parcel] for parcel in parcels], processes)
        for made, parcel in zip(results, parcels, strict=True):
            for key, data in zip(parcel, made, strict=True):
                self.cache.put(key, data)
                yield key, data

    def _key(self, job: Job) -> str:
        for face in job.faces:
            if face.pdf not in self._batches:
                self._batches[face.pdf] = digest(face.pdf)
        drawn = (f"{self._batches[face.pdf]} {face.page}" for face in job.faces)
        return digest("export", type(job).__name__, job.recipe, *drawn)
