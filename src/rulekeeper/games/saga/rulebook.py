"""The base game's rules, as rulings cite them and the reference prints them."""

from typing import Literal

from rulekeeper.engine.rules import Rule

_BASE_SOURCE = "In the manner of Conan (Monolith, 2016)."
HOUSE_SOURCE = "A fan's house rules for Conan on three-dimensional terrain."
BASE_RULES: list[Rule] = []


def _rule(
    id: str, title: str, text: str, *readings: str, kind: Literal["base", "ours"] = "base"
) -> Rule:
    source = _BASE_SOURCE if kind == "base" else ""
    BASE_RULES.append(
        Rule(id=id, title=title, text=text, kind=kind, readings=readings, source=source)
    )
    return BASE_RULES[-1]


DICE = _rule(
    "dice",
    "Dice",
    "Faces show successes, and a roll is their sum. Yellow shows 0, 0, 0, 1, 1, 2; orange 0, 0, "
    "1, 1, 2, 2; red 0, 1, 1, 2, 2, 3.",
    "Yellow and orange are worked back from published odds. Red is unconfirmed, so a scenario "
    "may give other faces.",
)
REROLLS = _rule(
    "rerolls",
    "Rerolls",
    "A die marked * gives one free reroll of a die of its color. Any die may be rerolled for 1 "
    "gem, repeatedly, until its roller fixes the result.",
    "Free rerolls are used before gems. Nobody is asked about a roll that cannot be bettered.",
)
GEMS = _rule(
    "gems",
    "Gems",
    "A hero's gems are both energy and life. Each is in Reserve, Fatigue or Wound, or spent on "
    "an action space or a card. A point of damage moves one to Wound: from Fatigue first, then "
    "spent ones, then Reserve. With all in Wound the hero dies.",
    "What a figure carried lies where it fell.",
)
STANCES = _rule(
    "stances",
    "The heroes' turn",
    "Gems spent in the Overlord's turn go to Fatigue. Each hero picks a stance and recovers 2 "
    "(aggressive) or 5 (cautious), plus 1 per dead hero up to 2. Heroes then interleave their "
    "actions in any order, and spent gems go to Fatigue. A cautious hero only guards, rerolls "
    "and casts reactions.",
    "A hero who has said that he is done may take it back until everyone is.",
)
EXERTION = _rule(
    "exertion",
    "Exertion",
    "Each action space has a limit on the gems spent on it in a turn. Guard and reroll have none.",
    "A spent gem that is wounded still counts toward the limit.",
)
MELEE = _rule(
    "melee",
    "Melee",
    "A hero attacks an enemy in the same zone with 1 or more gems: one of his melee dice per "
    "gem, plus one weapon's dice. With no weapon the total is 2 less. A weapon of weight 3 or "
    "more is two-handed.",
)
RANGED = _rule(
    "ranged",
    "Ranged attacks",
    "A ranged attack takes a ranged weapon and sight, at any distance, the same zone too: one "
    "ranged die per gem, plus the weapon's dice. Hindrance comes off the successes. A thrown "
    "weapon lands in the target's zone. A figure always sees its own zone, and figures never "
    "block sight.",
)
DEFENSE = _rule(
    "defense",
    "Guard, armor and damage",
    "After the attack's total is fixed, the target may guard: one guard die per gem, plus one "
    "card's guard dice (only a shield's against ranged attacks and spells). Armor dice are "
    "rolled free. Damage is attack less defense, at least 0.",
    "A card adds its dice only when at least 1 gem is spent; the best card is used.",
)
MOVEMENT = _rule(
    "movement",
    "Movement",
    "A border costs 1 point, plus hindrance and terrain. An aggressive hero has some free "
    "points; once he has started moving, another action forfeits the rest. More cost 1 gem each.",
    "Rerolling, guarding, talking and dropping something forfeit nothing.",
    "If a figure appears where a leaper is to land, he lands as near as there is room, or stays "
    "where he took off.",
)
HINDRANCE = _rule(
    "hindrance",
    "Hindrance",
    "Hindrance is the enemies in a figure's zone less its other friends there, at least 0. It is "
    "added to the cost of leaving the zone, and taken off ranged attacks and complex "
    "manipulations. It never touches melee, guard or spells.",
)
ROOM = _rule(
    "room",
    "Room for a base",
    "A zone with no room for a figure's base can be neither entered nor crossed by it, but it "
    "may attack into that zone in melee from a neighboring one.",
    "Figures fill a zone where they stand; nobody is shuffled aside.",
)
MANIPULATION = _rule(
    "manipulation",
    "Manipulation",
    "A simple manipulation (pick up, give, take) costs 1 gem. A complex one rolls one die per "
    "gem, and the successes less hindrance must reach a difficulty: 2 for a chest.",
    "The thing must be in the hero's zone, where he could get at it in melee.",
    "Only the Overlord knows what a closed chest holds. What its opener cannot carry stays there.",
    "Where the scenario has an item deck, a chest with no items of its own gives the top card.",
    "Dropping something is free.",
)
LOAD = _rule(
    "load",
    "Load",
    "Carried weight has a maximum, two thresholds that each cut free movement by 1, and "
    "thresholds that switch skills off.",
    "A threshold applies from the weight that it names.",
)
RIVER = _rule(
    "river",
    "The Overlord's turn and the River",
    "The Overlord's tiles lie in a row of up to 8, the River; a tile costs its position in gems. "
    "In his turn, gems spent in the heroes' turn go to Fatigue; he recovers the scenario's "
    "number from Fatigue to Reserve; the turn marker advances; he activates up to two tiles; and "
    "spent gems go to Fatigue. An activated tile's cost goes to Fatigue and the tile to the "
    "River's end. It may be activated again at its new cost.",
)
UNITS = _rule(
    "units",
    "The Overlord's figures",
    "Each figure of an activated tile moves and attacks once; the first attack by any of them "
    "ends the free movement of all. For one figure, 1 gem buys a movement point (up to its move "
    "again), an orange guard die, or a reroll.",
    "A spell that deals damage ends free movement as an attack does, but the caster may still "
    "make its one attack.",
)
DEAD_TILES = _rule(
    "dead-tiles",
    "Dead tiles and dredging",
    "A tile with no living figure goes face down to the River's end and keeps its place in the "
    "flow; activating it only sends it back. Dredging removes it for 2 gems out of the game.",
    "The Overlord dredges in his own turn, outside an activation, with gems from Fatigue first "
    "and then from Reserve. A dredged tile never returns.",
)
EVENTS = _rule(
    "events",
    "The event tile",
    "The event tile does what the scenario says, usually reinforcement points that bring dead "
    "figures back, at any free place in a marked zone (or a neighbor if it is full; else they "
    "are lost). A revived tile turns face up.",
    "A figure that comes back has none of its old statuses or counts.",
    "When one figure takes another's place, its tile takes that one's place in the River, and a "
    "goal to kill the first now asks for the second. It stands as near as there is room.",
    "When every shooter shoots, each makes one ranged attack from where it stands.",
)
SPELLS = _rule(
    "spells",
    "Spells",
    "A caster whose tile is activated may also cast: the cost goes from Reserve onto the card, "
    "up to the card's limit, and to Fatigue at the end of the turn. Reaction spells need no "
    "activation. Heroes cast in the same way. An armor spell lasts until the caster's tile is "
    "next activated, or the hero goes from cautious to aggressive.",
    "The cards' limits, counted turn by turn, are the only limit on how many spells are cast.",
    "A reaction is cast at any time in the caster's own side's turn, or when an attack on the "
    "caster has been rolled.",
    "A spell at a zone is rolled once, and everyone there, friend or foe, defends against it.",
    "An armor spell does not add to itself. Healing reaches the caster or a friend in the zone, "
    "and returns a hero's gems to Reserve.",
    "A teleport counts zones across any shared edge. Neither hindrance nor Blocking affects it, "
    "nor any wall or height.",
    "A spell's range in zones is counted in the same way.",
)
ALLIES = _rule(
    "allies",
    "Allies",
    "A hero with Leadership activates the scenario's allies: 1 gem per figure, once per figure "
    "per turn, at any distance. They move and attack like the Overlord's figures, and the hero "
    "may pay for their extra movement, guard (orange) and rerolls. An ally's attack ends only "
    "its own free movement. A cautious hero may still pay for its guard and rerolls. They leave "
    "when the last such hero dies.",
    "The hero who last activated an ally pays for it. Failing that, of those who may activate "
    "it, the one with most gems in Reserve does.",
)
BLOCKING = _rule("blocking", "Blocking", "Enemies cannot leave its zone.")
CONSTRICTION = _rule(
    "constriction",
    "Constriction",
    "When one of its attack dice shows 2 or more, it has Blocking against that target while "
    "they share a zone.",
    "The dice count as they stand after rerolls, whether or not they wound.",
)
EVASIVE = _rule(
    "evasive",
    "Evasive",
    "It moves as if no enemy were there: no hindrance, no Blocking.",
    "Enemies do not close its way round an obstacle, but it still needs room to stand.",
)
REACH = _rule(
    "reach",
    "Reach",
    "It attacks in melee into an adjacent zone in sight on the same level.",
    "The same level is the same height under both zones' marks. With 3D terrain, clause (k) "
    "across both zones takes the place of the same level.",
)
CIRCULAR_STRIKE = _rule(
    "circular-strike",
    "Circular Strike",
    "After a kill with a two-handed weapon, the excess hits another enemy in the zone.",
    "That enemy defends as usual, and another kill carries on again. A unit or ally with this "
    "skill counts as having such a weapon.",
)
SACRIFICE = _rule(
    "sacrifice",
    "Sacrifice",
    "It takes an attack aimed at a friend in its zone, with armor only.",
    "It chooses once the attack's total is fixed. A spell at a whole zone is aimed at nobody.",
)
AMBIDEXTROUS = _rule(
    "ambidextrous",
    "Ambidextrous",
    "It adds two one-handed weapons in melee, but not in guarding.",
    "The second weapon is the best of its other one-handed ones.",
)
BODYGUARD = _rule(
    "bodyguard",
    "Bodyguard",
    "It parries for a friend in its zone, who keeps his armor and takes any damage.",
    "It chooses once the attack's total is fixed, and guards with its own gems, die and card, in "
    "place of the friend. A spell at a whole zone is aimed at nobody.",
    "As with Sacrifice, the zone is enough, whatever the heights within it.",
)
FLYING = _rule(
    "flying",
    "Flying",
    "Its movement ignores terrain, height, hindrance and Blocking.",
    "Each step to a neighboring zone costs 1, and with 3D terrain so does each change of area, "
    "over any face, obstacle, gap or water. It still needs room for its base at every step.",
    "Walls, doors and flaps that are borders reach the roof, and stop it as they stop anyone.",
    "Between moves it stands on its area, so heights count for its sight, shots and melee.",
)
INTANGIBLE = _rule(
    "intangible",
    "Intangible",
    "It passes obstacles as plain borders, and ignores height, hindrance and Blocking.",
    "With 3D terrain each change of area costs it 1. It passes walls and doors without opening "
    "them, and cannot stop inside a solid. Water stops it as it stops anyone.",
)
SWIMMING = _rule(
    "swimming",
    "Swimming",
    "It may enter water. Leaving the water costs 1 more point.",
    "With 3D terrain, whatever stands higher than a water zone's mark is dry. Water does not "
    "soften a jump.",
    "A figure that falls into water without this skill may still wade out.",
)
WALL_WRECKER = _rule(
    "wall-wrecker",
    "Wall Wrecker",
    "It crosses a wooden wall or door for 2 more points, and leaves an opening to move and see "
    "through.",
    "The whole border is then open. With true sight it hides nobody and gives no cover, but any "
    "solid that stands along it still does.",
)
BORDERS = _rule(
    "borders",
    "Flaps, doors and walls",
    "A scenario may put something on the border of two zones. A flap costs 1 more point to "
    "cross, and blocks sight. A wall or a closed door blocks both movement and sight.",
    "It runs along all the edge that the zones share, at every height. With true sight it hides "
    "a target wholly if the line to the target's center crosses it, and otherwise not at all.",
    "Anyone opens an unlocked door in passing, for 1 more point; a hero may also open it by a "
    "simple manipulation. A locked door takes a complex one, from either side. It stays open.",
    "Nobody leaps, or strikes in melee, across a wall or a closed door.",
)
THROWING = _rule(
    "throwing-things",
    "Throwing things",
    "Throwing a thing of weight 3 or less is a complex manipulation, whose difficulty is the "
    "distance in zones. A failure carries it as many zones as its successes. A hero there may "
    "catch it for 1 gem. An orb bursts where it lands, and may be dropped to burst by a simple "
    "manipulation: an area attack, rolled once, against which everyone there defends.",
    "The thrower must see the zone. Heights change nothing, and the burst reaches every area.",
    "Hindrance comes off the successes. Only an aggressive hero catches, and nobody an orb.",
)
CAPTIVES = _rule(
    "captives",
    "Hidden things and captives",
    "The Overlord hides a thing in one of several zones, in secret. It is shown when a hero "
    "enters that zone. A captive is carried like a thing, but has life: the side that kills her "
    "loses.",
    "Nobody aims at her. She dies if an area attack on figures in her zone totals her life, "
    "whether she lies there, is hidden or is carried. An event counts as the Overlord's.",
    "Passing through a zone searches it, on whichever area. The Overlord may let the dice pick.",
)
ESCAPE = _rule(
    "leaving-the-board",
    "Leaving the board",
    "Where the scenario allows, a hero leaves by the board's edge with all that he carries. He "
    "cannot return.",
    "It costs 1 point plus hindrance, from any area of the zone, and Blocking stops it.",
    "He is not dead, so his comrades recover no more for him. With no hero left on the board "
    "and no goal met, the Overlord wins.",
)
DEADLY_LEAPS = _rule(
    "deadly-leaps",
    "Deadly leaps",
    "Where the scenario says so, a failed leap kills a minion, while a leader stays put.",
    "A minion is a unit or ally with 1 life. Heroes fall as usual.",
)
TRACKS = _rule(
    "tracks",
    "Tracks",
    "A scenario may keep a track, such as a ritual's progress, and give the game to a side when "
    "it is full.",
    "A track that advances by itself does so at the end of each round.",
)
AUTOMATIC = _rule(
    "automatic-overlord",
    "The automatic Overlord",
    "For co-operative play. He has no gems and never guards. He has one activation for each "
    "living hero, up to 4; tiles are drawn at random without replacement, and the River does not "
    "move. A dead tile's draw is wasted if it can be reinforced, and is otherwise made again. "
    "The target is the hero with the fewest gems in Reserve, then the most wounded, then the "
    "players' choice; failing to reach him, the next weakest, and then the nearest ally. Figures "
    "go one at a time by the easiest safe route, shooters step out of hindrance if they can, and "
    "free rerolls go on blanks. Heroes lose Blocking and Protected, and counterattack once in "
    "each of his turns.",
    "All tiles go back into the draw each turn. One figure's attack does not halt the next.",
    "A safe route has no jump or leap. A figure that can reach nobody goes as far as it can "
    "toward the weakest hero.",
    "In place of its attack, a caster casts one spell free if that strikes the target and no "
    "friend. A figure also prefers an action of its own that strikes the target.",
    "The dice pick among the events that are due, and hide what is hidden. Reinforcements arrive "
    "as near the weakest hero as they may. Whoever has the Overlord's seat, by default a bot, "
    "decides only what these rules leave open, such as a Sacrifice.",
)
GOALS = _rule(
    "goals",
    "Start and end",
    "The scenario names who starts, how each side wins, the last round (8 by default, both "
    "turns played) and who wins then. With no hero alive the Overlord wins.",
)
FLAT = _rule(
    "flat-board",
    "The board, read flat",
    "One board serves with the 3D rules on or off. Read flat, a zone has one level: the height "
    "of the surface under its mark (by default its centroid). Zones that share an edge are "
    "neighbors, unless solids at least 3 higher than both close the whole edge. A difference of "
    "3 or more with no ladder or slope takes Climb and 2 more points, or a drop for two dice of "
    "damage (yellow from 3, orange from 6, red from 9 to 12), one fewer with Leap. A zone sees "
    "another when the line between their marks, 3 above each, meets no solid. Shooting at a zone "
    "at least 3 lower adds a yellow die. Over a gap that the scenario names, Leap rolls 1 red "
    "against its difficulty, at 1 point per border, unhindered.",
    "A line that grazes a solid meets it, and a mark on an outline is on the higher surface.",
    "Nobody walks across a named gap. A failed leap is a drop into the zone that the gap is "
    "over; if the scenario names none, or it is full, the figure stays where it was.",
    "Moving about within a zone is free.",
    kind="ours",
)

SKILLS = {
    "climb": "It climbs steep faces that have no ladder.",
    "leadership": "It activates allies.",
    "leap": "It leaps gaps, and lands more softly.",
    "spell-caster": "It casts the spells that it holds.",
    **{
        rule.id: rule.text
        for rule in (
            *(AMBIDEXTROUS, BLOCKING, BODYGUARD, CIRCULAR_STRIKE, CONSTRICTION, EVASIVE),
            *(FLYING, INTANGIBLE, REACH, SACRIFICE, SWIMMING, WALL_WRECKER),
        )
    },
}
"""Those that are played in Python. The rest are data, in `content/rules/skills.toml`."""
