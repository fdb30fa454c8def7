"""The base game's rules, as rulings cite them and the reference prints them."""

from typing import Literal

from rulekeeper.engine.rules import Rule

BASE_SOURCE = "In the manner of Advanced HeroQuest (Games Workshop, 1989), from fan summaries."
HOUSE_SOURCE = "Greywolf's house rules (greywolf.critter.net/ahq)."
BASE_RULES: list[Rule] = []


def _rule(
    name: str, title: str, text: str, *readings: str, kind: Literal["base", "ours"] = "base"
) -> Rule:
    source = BASE_SOURCE if kind == "base" else ""
    rule = Rule(id=name, title=title, text=text, readings=readings, kind=kind, source=source)
    BASE_RULES.append(rule)
    return rule


TESTS = _rule(
    "tests",
    "Dice and tests",
    "Dice are D12. A test on a characteristic passes on a roll at or under it.",
)
CREATION = _rule(
    "hero-creation",
    "Making a hero",
    "Roll for race (1-6 human, 7-9 dwarf, 10-12 elf), then for each characteristic with the "
    "race's dice. A hero has 2 Fate, and is a warrior, a wizard, a berserker or a priest. A new "
    "wizard knows four spells and holds four components.",
    "A wizard is of the college from which most of his first spells come.",
    "A player may choose the race, or any values that its dice could give.",
    "A new hero takes what plain gear he can use, and one healing potion.",
)
WEAPONS = _rule(
    "weapons",
    "Weapons and armor",
    "Damage dice at Strength S: dagger S-4 and spear or staff S-3 (at least 1); sword, axe, "
    "hammer or halberd S-2 (at least 2); great sword or great axe S-1. Great weapons and the long "
    "bow need Strength 6, and other hand weapons but the dagger need 3. Armor changes Toughness, "
    "Bow skill and Speed: shield +1/-1/0, leather +1/-1/-1, chain +2/-1/-2, plate +3/-2/-2, "
    "mithril +3/-1/-1.",
    "Bare hands roll 1 die. A model that may not use its weapon answers blows bare-handed.",
    "Changing weapons, or handing something over, is free while exploring. In combat it takes "
    "the place of the attack.",
)
WIZARDS = _rule(
    "wizards",
    "What wizards may use",
    "A wizard uses no armor, shield or bow, and no weapon but a dagger or a runesword.",
)
BERSERK = _rule(
    "berserk",
    "Berserkers",
    "A berserker is a warrior who may go berserk in combat. Until combat ends he must close with "
    "the nearest enemy, and attacks twice per attack action.",
    "Enemies add 2 to hit him, with blows and with missiles.",
    "He closes by ending his move as near as he can, and does not leave an enemy he can strike. "
    "If he is held, or has no route, he may attack or pass.",
    "He may jump or leap if that brings him nearer, and at least as near as walking would.",
    "He goes berserk before he moves or attacks, and only his melee attacks are doubled.",
)
HENCHMEN = _rule(
    "henchmen",
    "Henchmen",
    "Henchmen fight for the heroes, but are not heroes: they have no Fate and do not search.",
    "A henchman acts just after the hero he goes with, or else after the leader.",
)
WOUNDS = _rule(
    "wounds",
    "Wounds",
    "Monsters and henchmen die at 0 Wounds. A hero is knocked out at exactly 0: he defends at "
    "Weapon skill 1, has no zone and cannot act. Below 0 he is dead.",
    "Friends may cross a knocked-out hero; to monsters he is still an enemy, and blocks the way. "
    "He wakes with 1 Wound when combat ends, or at the end of an exploration turn.",
)
DRAGGING = _rule(
    "dragging",
    "Dragging and carrying the fallen",
    "A knocked-out hero can be dragged 3 squares in combat, or carried 6.",
    "A friend beside him takes hold before moving, in place of the attack. He is carried while "
    "exploring, and ends on the nearest free square behind his bearer.",
    "One who is asleep or choking can be moved too. Nobody is taken along on a leap over a hole.",
    "From the stairs out, a bearer may leave with him, in place of the attack.",
)
FATE = _rule(
    "fate",
    "Fate",
    "A Fate point cancels the damage just taken, or turns a failed roll into a plain success.",
    "Misses, fumbles, failed tests, stumbles and rolls against traps are failed rolls.",
    "A hero's Fate comes back between dungeons.",
)
TRAITS = _rule(
    "monster-traits",
    "Large, fearsome and regenerating monsters",
    "A large monster covers 2x2 squares. A hero in the zone of a fearsome one passes a Bravery "
    "test each turn or does not attack. One that regenerates regains 1 Wound each GM phase.",
    "The Bravery test is rolled when he first tries to attack. Failing it, he may still do "
    "something in place of the attack, and free attacks need no test.",
)
EXPLORATION = _rule(
    "exploration",
    "Exploration turns",
    "With no monster on the board, each hero moves up to 12 squares or searches. Opening a door "
    "ends the move. Then the GM rolls, and draws a dungeon counter on 1 or 12.",
    "Before he moves, a hero may also cast a spell or use an item.",
    "An exploration turn ends with a GM phase. Monsters placed then, or by spying, start combat "
    "once a hero enters their section or is seen.",
)
COMBAT = _rule(
    "combat-turns",
    "Combat turns",
    "The heroes' phase comes first, then the GM's. A model has one move and one attack action, in "
    "either order. In place of the attack it may run, cast a spell, or open or close a door.",
    "A new turn begins when combat starts, and when it ends.",
)
LEADER = _rule(
    "leader",
    "The leader",
    "The players dice for a leader, who sets the heroes' order.",
    "The order is set on the first turn and when combat starts. Whoever sets it may call a hero "
    "forward at any time.",
    "When the leader dies, those who stand find a new one as they did the first. When he takes "
    "the stairs, the next hero leads.",
)
LAYING = _rule(
    "laying",
    "Laying the dungeon",
    "A room or passage is laid, and its monsters placed, as soon as a hero can see into it.",
    "He sees into it when he has sight of the first square beyond the opening, models aside.",
    "A room that can be taken in from its entrance or its middle is laid whole, and so is a "
    "straight passage. Of any other section, only what has been seen is laid.",
    "A move stops when something new is seen, and the rest of it may then be taken.",
    "Monsters keep to what has been laid.",
)
SURPRISE = _rule(
    "surprise",
    "Surprise",
    "The leader and the GM roll: +1 for heroes with an elf, +1 for monsters with a sentry, ties "
    "to the heroes. The winner places the monsters. Surprised heroes lose their first phase.",
    "Heroes who are already fighting lose no phase.",
    "Unaware monsters of several sections who notice the heroes at once share one roll.",
    "Monsters go in their own section, then on the nearest free squares; any excess is dropped. "
    "Those that a scenario puts on a square are placed there.",
)
MOVING = _rule(
    "moving",
    "Moving",
    "A model takes orthogonal steps, up to its Speed. Rock, pillars, walls, closed doors and "
    "other models block it, and nobody walks into an open pit. A large figure's four squares each "
    "make a legal step, with no wall among them; distances are from its nearest square.",
)
ZONES = _rule(
    "zones",
    "Zones",
    "A model's zone is the squares at distance 1 that it can strike. Entering an enemy's zone "
    "ends the move, unless that enemy is engaged: when the move began it already had a standing "
    "foe (the mover counts) in its zone. Leaving a zone is free.",
    "A spear, staff or halberd strikes diagonal neighbors, so its zone takes them in.",
)
RUNNING = _rule(
    "running",
    "Running",
    "After moving, in place of its attack, a model rolls: 1 is a stumble, and otherwise it may "
    "move that many more squares.",
    "A run goes on from the move, so a model that a zone has stopped cannot run.",
)
DOORS = _rule(
    "doors",
    "Doors",
    "A model opens or closes a door beside it: in combat, in place of its attack.",
    "It must stand on one of the two squares that the door parts.",
)
PITS = _rule(
    "pits",
    "Pits and chasms",
    "A hero beside a pit may jump straight across one square of it, orthogonally, on a Speed "
    "test; failing, he falls in. A fall into a pit costs 1 Wound on 9+, and a Speed test climbs "
    "out. A fall into a chasm kills.",
    "A jump takes the move. So does climbing out, which ends on a free neighboring square.",
    "A chasm one square wide can be jumped like a pit. A model in a pit fights as usual.",
)
MELEE = _rule(
    "melee",
    "Melee",
    "The target is an orthogonal neighbor with no wall or closed door between; spear, staff and "
    "halberd also strike diagonal neighbors. A blow needs 7 + the defender's Weapon skill - the "
    "attacker's, held within 2 to 10, before bonuses and penalties. A killer may step into the "
    "victim's square.",
    "No strike passes a sealed corner, where walls, rock or pillars close both ways round.",
    "The killer's step is one legal step, and is no part of his move.",
)
FREE_ATTACKS = _rule(
    "free-attacks",
    "Criticals, fumbles and free attacks",
    "A natural 12 is a critical and a natural 1 a fumble; with a halberd or two-handed weapon, "
    "11-12 and 1-2. A critical always hits, and gives a free attack on a target that still "
    "stands. A fumble always misses, and gives the target a free attack if it can reach. Free "
    "attacks are full melee attacks, and chain.",
    "The striker keeps the weapon of his blow through the whole chain. Others use the main hand.",
)
DAMAGE = _rule(
    "damage",
    "Damage",
    "Each die at or above the target's Toughness is a Wound. A 12 always wounds and is rolled "
    "again, repeatedly.",
    "Dice are not rolled again once the target is sure to die.",
)
MISSILES = _rule(
    "missiles",
    "Missiles",
    "Range is counted in orthogonal steps. A shot needs 12 - Bow skill, plus 1 past 3 squares, 2 "
    "past 12, 3 past 24 and 4 past 36. The target is in sight and not adjacent, and the shooter "
    "is in no enemy's zone. Only thrown weapons may be used in a turn with movement: any "
    "dagger, axe or spear that the figure holds or has ready. It lands in "
    "the target's square. A natural 1 misses, and strikes a friend within 2 squares of the "
    "target. A natural 12 hits, and halves Toughness when 10 or less was needed. A crossbow "
    "takes a turn to reload.",
    "A stray shot strikes the friend nearest the target.",
    "When the main hand's weapon is thrown, a second weapon passes to that hand.",
    "A hero picks up a weapon by walking onto its square. Winners gather up their own.",
)
SIGHT = _rule(
    "sight",
    "Sight",
    "Sight is the segment between the centers of two squares. It is blocked by the inside of "
    "rock, a pillar or another model's square (but for a friend adjacent to the viewer), by a "
    "wall or closed door, and by a sealed corner. Grazing one corner does not block it.",
    "A large figure sees, and is seen, from any of its squares.",
    kind="ours",
)
MAGIC = _rule(
    "magic",
    "Casting spells",
    "A caster casts one spell a turn, in place of the attack. Casting spends components. A "
    "spell of two components forbids moving in that turn.",
    "Any component serves for any spell.",
)
ITEMS = _rule(
    "items",
    "Treasure, potions and magic items",
    "Magic items and potions are known as soon as they are found. A healing potion restores full "
    "Wounds at the start of the next turn; an adjacent hero may give it.",
    "Using an item, or opening a chest from on or beside it, takes the place of the attack.",
    "What a figure carries drops where it dies: its pack, gold and torch, and any arms that are "
    "magic or that the quest is for. A hero picks them up by walking onto the square.",
    "What falls into a chasm is lost, and what would fall into a pit stays on its brink.",
    "Heroes who win take what is in the quest room's chests, and what the dead have dropped.",
)
SEARCHING = _rule(
    "searching",
    "Searching",
    "In place of his move in an exploration turn, a hero may search. A wall, once: 1 gives the GM "
    "a counter, 7-12 finds a secret door; only dead ends and rooms with one door have any. A "
    "room, once, with 2D12: 2-6 a counter, 17-23 D6 x 5 gold, 24 a magic item.",
    "On a written map any wall may be searched, and 7-12 finds the secret doors that it has.",
)
TRAPS = _rule(
    "traps",
    "Traps",
    "A trap is spotted on one roll, then disarmed on another. Each trap has its own numbers. A "
    "12 to disarm gives +1 on later tries, and a 1 costs an extra Wound.",
    "Each 12 adds 1 more, for good. The Wound of a 1 comes after the trap's own harm.",
    "Where a trap's effect lasts so many turns, the turn in which it springs is the first.",
    "Each roll needs its number or more. Failing either springs the trap, which is then spent.",
    "A trap ends the move. A spotted pit lies open, and its finder stops short of it.",
)
HAZARD_ROOMS = _rule(
    "hazard-rooms",
    "Hazard rooms",
    "A hazard room holds one of twelve things: 1 wandering monsters, 2 a stranger, 3 a chasm, 4 a "
    "statue, 5 rats or bats, 6 mould, 7 mushrooms, 8 a grate, 9 a pool, 10 a magic circle, 11 a "
    "trapdoor, 12 a throne.",
    "The heroes see what it is when the room is laid. Some are set off by the first hero to "
    "enter. The rest wait for a hero anywhere in the room to spend an exploration turn on them.",
    "Deadly means the loss of all Wounds and one more, so Fate can cancel it.",
)
COUNTERS = _rule(
    "counters",
    "Dungeon counters",
    "The GM holds counters and plays them later: trap (a hero enters a new square or opens a "
    "chest), wandering monsters (the end of an exploration turn), ambush (more monsters, once per "
    "combat turn), escape (a special character leaves), character (one joins monsters being "
    "placed) and fate (a Fate point for a monster).",
    "There are four of each. Played counters return to the pool; an empty pool gives nothing.",
    "The heroes see how many he holds, but not which. So he is asked whenever he holds any.",
    "Ambush, escape and fate are played as his combat phase begins; fate also on a killing blow. "
    "A character whom the heroes must slay, or who carries what they must find, cannot escape.",
)
DUNGEON = _rule(
    "random-dungeon",
    "The random dungeon",
    "It starts with stairs, two passage sections and a T-junction, and grows from tables as the "
    "heroes explore. A room that does not fit shrinks; a passage that does not fit is a dead end. "
    "Lairs and quest rooms hold monsters and a chest.",
    "There is one quest room: a second is a lair.",
    "With no unexplored exit and no quest room, a door to one appears on the nearest reachable "
    "wall with space behind it. Generated pits and chasms never cut the only route.",
)
STAND_OFF = _rule(
    "stand-off",
    "Stand-offs",
    "After three combat turns with no attack and no approach, exploration resumes until an enemy "
    "can attack. Models swayed by a spell do not keep combat going.",
    "A monster can attack if it could shoot a hero, or reach one with a move and strike him.",
    "On a written map, a party that has had no way on for six turns notices a secret door that "
    "leads toward its goal.",
    kind="ours",
)
ENDINGS = _rule(
    "endings",
    "Winning and losing",
    "Unless the scenario says otherwise, the heroes win by clearing the quest room, and lose when "
    "none of them stands or has healing on the way. Leaving by the stairs, or reaching turn 200, "
    "is a draw. A swayed hero still counts as standing.",
    "The quest room is clear when no enemy is in it, and none that was met there is left.",
    "Heroes take the stairs one by one. It is a draw if any got out and none is left standing.",
    kind="ours",
)
TOWN = _rule(
    "town",
    "Between expeditions",
    "Between expeditions heroes spend their gold on gear, training, Fate, components, cures, "
    "henchmen and raising the dead. A caster may learn one spell. Henchmen who are not paid "
    "leave. Fate refills, and a finished quest earns more. A new hero has (D4 + 4) x 10 gold.",
    "The town buys things for half their price, and takes old armor in trade for new.",
    "Training goes up to 2 above the best that the race's dice give, and never above 12.",
    "A finished quest earns each hero who survives it 1 Fate, for good.",
    "The dead are raised with their plain arms and their savings. A new hero inherits those "
    "savings, and takes any cheap gear for nothing.",
)
CARRYING = _rule(
    "carrying",
    "What a hero can carry",
    "A hero carries at most 250 gold, three weapons, one suit of armor, one ring and one amulet.",
    "This is checked as he sets out from town. He may haul home all that he finds.",
    "The rest of his gold waits in town as his savings.",
)
