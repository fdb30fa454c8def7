"""shapely's test of many lines at once against prepared walls."""

from typing import Any

import numpy as np
import shapely

from benchmarks.peers import serve
from benchmarks.timing import best_seconds


def sight(job: dict[str, Any]) -> dict[str, Any]:
    walls = shapely.MultiPolygon([shapely.Polygon(corners) for corners in job["walls"]])
    shapely.prepare(walls)
    ends = np.array(job["pairs"]).reshape(-1, 2, 2)

    def work() -> Any:
        along = ends[:, 1] - ends[:, 0]
        along *= job["radius"] / np.hypot(*along.T)[:, None]
        across = (along[:, ::-1] * [1, -1])[:, None]
        hidden = np.ones(len(ends), dtype=bool)
        for lines in (ends + np.stack([along, -along], axis=1), ends + across, ends - across):
            hidden[hidden] = shapely.intersects(walls, shapely.linestrings(lines[hidden]))
        return ~hidden

    return {"seen": work().tolist(), "seconds": best_seconds(work)}


if __name__ == "__main__":
    serve(sight)
