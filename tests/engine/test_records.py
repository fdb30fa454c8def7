"""Records that another release wrote, or that lost a line."""

import json
from importlib import metadata

import pytest

import rulekeeper
from rulekeeper.bots import play_out
from rulekeeper.documents.records import match_of, parse_record, record_of
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine import records, upgrades
from rulekeeper.engine.data import replace, tag_of
from rulekeeper.engine.match import Match
from rulekeeper.engine.verify import first_difference
from tests.command import json_of


@pytest.fixture(scope="module")
def match():
    played = Match(load_scenario("skirmish-lesson"), 1)
    play_out(played, {}, most_steps=45)
    return played


def rewritten(match, *swaps, version=1):
    """The match's record as a release with other names would have written it."""
    lines = []
    for line in record_of(match).splitlines():
        for old, new in swaps:
            line = line.replace(old.encode(), new.encode())
        content = json.loads(line) | {"version": version}
        del content["crc"]
        lines.append(records._line(content))
    return records.record_file(lines)


OLD_NAMES = (('"skirmish.activation"', '"skirmish.doing"'), ('"moved"', '"walked"'))


@pytest.fixture
def upgraded(monkeypatch, match):
    activation = next(type(a) for e in match.entries if (a := e.state.world.activation))

    def make(walked=False, **rest):
        return activation(moved=walked, **rest)

    monkeypatch.setitem(upgrades.UPGRADES, "skirmish.doing", {2: make})


@pytest.mark.usefixtures("upgraded")
def test_a_renamed_tag_and_field_are_upgraded_in_every_state(match):
    old = rewritten(match, *OLD_NAMES)
    assert b'"walked"' in old
    assert parse_record("old", old).entries == match.entries


@pytest.mark.usefixtures("upgraded")
def test_an_old_record_takes_new_lines_and_an_undo_into_the_old_ones(match):
    old = rewritten(match, *OLD_NAMES)
    resumed = match_of(parse_record("old", old))
    lines = [records.undo_line(len(resumed.entries), 12)]
    resumed.rewind(12)
    play_out(resumed, {}, most_steps=60)
    for number, entry in enumerate(resumed.entries[12:], 12):
        lines.append(records.entry_line(number, resumed.entries[number - 1].state, entry))
    record = parse_record("mixed", old + records.record_file(lines))
    assert (record.damage, record.entries) == ("", resumed.entries)


def test_a_lost_tag_is_named_and_the_game_is_not_left_stuck(match, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(
        rewritten(match, (f'"{tag_of(type(match.state.waiting))}"', '"skirmish.gone"'))
    )
    with pytest.raises(rulekeeper.BadInputError, match=r"only be watched: it holds skirmish\.gone"):
        rulekeeper.resume(path)
    assert json_of("replay", path)["steps"] == len(match.entries) - 1


def test_a_lost_field_is_named_and_not_called_damage(match):
    lost = ('"skirmish.activation",', '"skirmish.activation","mood":1,')
    damage = parse_record("game", rewritten(match, lost, version=2)).damage
    assert "holds skirmish.activation with mood, which Rulekeeper" in damage
    assert "damaged" not in damage
    with pytest.raises(rulekeeper.BadInputError, match=r"holds skirmish\.activation with .*mood"):
        parse_record("game", rewritten(match, lost))


@pytest.mark.parametrize("line", range(1, 24))
@pytest.mark.parametrize("times", [0, 2])
def test_a_missing_or_doubled_line_is_noticed(match, line, times):
    lines = record_of(match).splitlines(keepends=True)
    lines[line : line + 1] = [lines[line]] * times
    record = parse_record("game", b"".join(lines))
    assert "missing or doubled" in record.damage
    assert record.entries == match.entries[: line + times // 2]


def test_verifying_ignores_steps_and_words_but_not_what_happened(match):
    record = parse_record("game", record_of(match))
    number, entry = next((n, e) for n, e in enumerate(record.entries) if n and e.events)
    first, *rest = entry.events
    reworded = (replace(first, text="Other words."), *rest)
    record.entries[number] = replace(entry, state=replace(entry.state, agenda=()), events=reworded)
    assert first_difference(record) is None
    record.entries[number] = replace(entry, events=(replace(first, amount=99), *rest))
    recorded, today = first_difference(record).split("Recorded: ")[1].split(" Today: ")
    assert "99" in recorded
    assert "99" not in today


def test_records_and_studies_name_the_version_and_the_plugins(tmp_path):
    plugin = tmp_path / "idler.py"
    plugin.write_text("import rulekeeper\nrulekeeper.bot('idler')(lambda asked: asked.hint())\n")
    flags = ("--games", 1, "--plugin", plugin, "--record", tmp_path / "games")
    made_by = json_of("simulate", "skirmish-lesson", *flags)["made_by"]
    assert [each["name"] for each in made_by["plugins"]] == ["idler.py"]
    assert made_by["version"] == metadata.version("rulekeeper")
    assert json_of("replay", next((tmp_path / "games").iterdir()))["made_by"] == made_by
