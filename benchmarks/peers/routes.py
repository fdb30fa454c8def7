"""extremitypathfinder's shortest routes for a point, with its graph prepared."""

from typing import Any

from extremitypathfinder import PolygonEnvironment

from benchmarks.peers import serve
from benchmarks.timing import best_seconds


def routes(job: dict[str, Any]) -> dict[str, Any]:
    width, height = job["size"]
    table = PolygonEnvironment()
    # It wants the boundary counter-clockwise, and the holes clockwise.
    holes = [corners[::-1] for corners in job["walls"]]
    table.store([(0, 0), (width, 0), (width, height), (0, height)], holes, validate=True)

    pairs = [(tuple(start), tuple(end)) for start, end in job["pairs"]]

    def work() -> list[float]:
        return [table.find_shortest_path(*pair, verify=False)[1] for pair in pairs]

    return {"lengths": work(), "seconds": best_seconds(work, job["tries"])}


if __name__ == "__main__":
    serve(routes)
