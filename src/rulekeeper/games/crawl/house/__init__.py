"""The twenty house rules, a module each. Importing one installs it.

Private: may change in any release.
"""

from rulekeeper.games.crawl.house import (
    capped_running,
    darkness,
    defend,
    diagonals,
    doorway_reveal,
    fewer_counters,
    gm_turn_order,
    heroic_leap,
    light_sources,
    light_spell,
    lurking_monsters,
    mind_immunity,
    paired_weapons,
    pass_friends,
    pinning,
    reach,
    sweep,
    thrown_cap,
    unidentified_items,
    wizard_weapons,
)

HOUSE_RULES = (
    diagonals.RULE,
    reach.RULE,
    light_sources.RULE,
    pass_friends.RULE,
    capped_running.RULE,
    thrown_cap.RULE,
    heroic_leap.RULE,
    doorway_reveal.RULE,
    lurking_monsters.RULE,
    fewer_counters.RULE,
    gm_turn_order.RULE,
    pinning.RULE,
    paired_weapons.RULE,
    sweep.RULE,
    defend.RULE,
    unidentified_items.RULE,
    wizard_weapons.RULE,
    darkness.RULE,
    light_spell.RULE,
    mind_immunity.RULE,
)
