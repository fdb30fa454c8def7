"""A person with no mouse, who does by keys what the tactician advises."""

import math
from collections import Counter

_CURSOR = """() => {
  const box = document.querySelector(".cursor")?.getBBox();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
_FOCUSED = """() => {
  const element = document.activeElement;
  return element.matches("button") ? (element.querySelector("span") ?? element).textContent : "";
}"""
MOST_TABS = 200


def is_rich(choice):
    return bool(choice["charts"] or choice["sums"])


def key_of(choice, choices):
    numbered = [each for each in sorted(choices, key=is_rich, reverse=True) if not each["key"]]
    return choice["key"] or str(numbered.index(choice) + 1)


def best_of(choices, action):
    """One that does just that, or else one that does the same kind of thing."""
    last = [(each, each["decisions"][-1]["action"]) for each in choices if each["decisions"]]
    alike = [(each, own) for each, own in last if own["$"] == action["$"]]
    return max(alike, key=lambda pair: pair[1] == action, default=[None])[0]


class Typist:
    def __init__(self, player):
        self.player, self.page = player, player.page
        self.ways = Counter()
        """How its decisions were made: by a button, at a figure, at a spot, or by the hint."""

    def press(self, key, times=1):
        for _ in range(times):
            self.page.keyboard.press(key)
        self.player.settle()

    def tab_to(self, label):
        for _ in range(MOST_TABS):
            if self.page.evaluate(_FOCUSED).removesuffix("…") == label:
                return self.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {label}")

    def take(self, choice, key):
        """By its key if it has one, and otherwise by Tab and Enter."""
        if len(key) == 1:
            self.press(key)
        else:
            self.tab_to(choice["label"])
        if choice["fields"]:
            self.tab_to("Done")

    def point_at_figure(self, scene, figure):
        ids = sorted(piece["id"] for piece in scene["pieces"] if piece["name"])
        at = next(piece["at"] for piece in scene["pieces"] if piece["id"] == figure)
        for _ in ids:
            self.page.keyboard.press("n")
            x, y = self.page.evaluate(_CURSOR)
            if math.dist((x, y), [v // 1 + 0.5 for v in at] if scene["squares"] else at) < 0.01:
                return
        raise AssertionError(f"N never reaches {figure}")

    def point_at_spot(self, scene, at):
        self.page.keyboard.press("ArrowUp")
        cursor, step = self.page.evaluate(_CURSOR), scene["step"]
        for axis, arrows in enumerate((("Left", "Right"), ("Up", "Down"))):
            away = at[axis] - cursor[axis]
            whole, fine = divmod(round(abs(away) / step * 5), 5)
            arrow = f"Arrow{arrows[away > 0]}"
            for key in [arrow] * whole + [f"Shift+{arrow}"] * fine:
                self.page.keyboard.press(key)

    def decide(self):
        player = self.player
        stamp, hint = player.view()["stamp"], player.get("hint")
        way = self._follow(hint)
        if player.view()["stamp"] == stamp:
            # An arrow's step can be too coarse for the very spot that a bot picks.
            self.press("h")
            self.page.wait_for_selector("#preview .choice:focus")
            self.press("Enter")
            way = "hint"
        assert player.view()["stamp"] != stamp
        self.ways[way] += 1

    def _follow(self, hint):
        action, actor = hint["choice"]["decisions"][-1]["action"], hint["figure"]
        self.press("Escape", 3)
        scene = self.player.view()["scene"]
        if actor != scene["selected"] and any(
            piece["id"] == actor and piece["selectable"] for piece in scene["pieces"]
        ):
            self.point_at_figure(scene, actor)
            self.press("Enter")
            scene = self.player.get("view", selected=actor)["scene"]
        for choice in [*scene["choices"], *(c for s in scene["sheets"] for c in s["choices"])]:
            actions = [decision["action"] for decision in choice["decisions"]]
            if action in actions or choice["label"] == hint["choice"]["label"]:
                self.take(choice, choice["key"])
                return "button"
        places = {piece["id"]: piece["at"] for piece in scene["pieces"]}
        target = hint["target"] if hint["target"] in places else ""
        if not (at := places.get(target) or (hint["path"] and hint["path"][-1])):
            return ""
        for index, tool in enumerate([tool["id"] for tool in scene["tools"]] or [""]):
            pointing = {"at": at, "figure": target, "selected": scene["selected"], "tool": tool}
            if not best_of(self.player.preview(pointing), action):
                continue
            self.press("t", index)
            self.point_at_figure(scene, target) if target else self.point_at_spot(scene, at)
            choices = self.player.preview(pointing | {"at": self.page.evaluate(_CURSOR)})
            self.press("Enter")
            is_pinned = self.page.locator("#preview.pinned:visible").count()
            if is_pinned and (choice := best_of(choices, action)):
                self.take(choice, key_of(choice, choices))
            return "figure" if target else "spot"
        return ""
