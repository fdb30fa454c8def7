"""What a finished study prints in a terminal."""

from rulekeeper.cli.output import paragraph
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.report import findings, results, sections


def print_uses(tally: Tally) -> None:
    subjects = tally.study.subjects if tally.study.has_details else {}
    if uses := {rule: tally.uses[rule].use for rule in subjects if rule in tally.uses}:
        print()
    for rule, (offered, chosen, fired) in uses.items():
        print(f"  {subjects[rule]}: offered {offered}, chosen {chosen}, fired {fired}")


def print_findings(tally: Tally) -> None:
    plan = tally.study.plan
    print(plan.title)
    paragraph(findings.headline(tally))
    print()
    if len(plan.contrasts) > 1:
        width = max(len(contrast.label) for contrast in plan.contrasts)
        for index in tally.ranked():
            interval, label = tally.answer(index), plan.contrasts[index].label
            figures = f"{findings.points(interval.estimate):>6} ({findings.span(interval)})"
            shown = figures if tally.contrasts[index].changed else ""
            print(f"  {label:<{width}}  {shown:<24}  {findings.verdict(tally, index)}")
        return
    if tally.search:
        for row in results.tried(tally):
            print(f"  {round(row['value'], 2):>8g}: {row['wins']} wins in {row['games']}")
        print()
    for index in sections.played_arms(tally):
        arm = results.arm_json(tally, index)
        wins, fallen = (
            ", ".join(f"{side} {round(value, 1):g}" for side, value in arm[key].items())
            for key in ("wins", "mean_casualties")
        )
        print(f"  {arm['label']}: wins {wins}; {arm['draws']} drawn")
        print(f"    {arm['timed_out']} ran to the turn limit, {arm['stalled']} stalled")
        turns = f"a {tally.study.unit} has {arm['mean_turns']:.1f} turns"
        print(f"    {turns}, and its fallen are {fallen}")
        if arm.get("mean_decided") is not None:
            lead = f"the lead changes {arm['mean_lead_changes']:.1f} times"
            print(f"    {lead}, and is last taken {arm['mean_decided']:.0%} of the way through")
    if luck := sections.luck_in_words(tally):
        print()
        paragraph(luck)
