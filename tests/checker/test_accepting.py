"""`--accept` passes the wrong answers that were seen, and no regression."""

import functools
import json
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from attrs import evolve
from helpers import ROOT
from mutants import source

from belot_table.checker.baseline.files import baseline_data, baseline_yaml, read_baseline
from belot_table.checker.questions.verdict import check_rules

PROMISES = ROOT / "tests/promises"
TIE = '    if outcome == "hanging":\n        hanging'
SOME_TIES = 'q["hanging"] or q["multiplier"] > 1 or raw[us] % 10 in (4, 6)'
RARE_TIES = 'q["cards"]["NS"] % 7 == 3 and q["declarer"] in "SE"'


def tie_fault(when=SOME_TIES, more=1, *others):
    fault = f'    if outcome == "hanging" and ({when}):\n        points[them] += {more}\n'
    assert source().count(TIE) == 1
    return source(*others).replace(TIE, fault + TIE)


class Adapter:
    def __init__(self, text, answers=lambda q: True):
        self.code, self.answers = {"__name__": "adapter"}, answers
        exec(text, self.code)

    def reply(self, line):
        q = json.loads(line)
        return self.code["answer"](q) if self.answers(q) else {}


def scorer(text):
    return Adapter(text, lambda q: q["type"] == "score")


def through_a_file(verdict):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "known.yaml")
        file.write_text(baseline_yaml(baseline_data(verdict.baseline())))
        return read_baseline(file)


@functools.cache
def saved(text, seed=None):
    return through_a_file(check_rules(scorer(text), seed=seed))


@pytest.mark.slow
class TestQuestions:
    @pytest.fixture(autouse=True)
    def only_scores(self, ask_only):
        ask_only("score")

    def test_the_same_program_passes_with_the_seed_of_the_file_and_saves_the_same_again(self):
        known = saved(tie_fault(), seed=7)
        verdict = check_rules(scorer(tie_fault()), accepted=known)
        assert (verdict.findings, verdict.lost, verdict.fixed, verdict.notes) == ((), (), (), ())
        assert verdict.accepted and baseline_data(verdict.baseline()) == baseline_data(known)

    @pytest.mark.parametrize("worse", [("True", 1), (SOME_TIES, 7)])
    def test_more_wrong_answers_or_other_ones_fail(self, worse):
        verdict = check_rules(scorer(tie_fault(*worse)), accepted=saved(tie_fault()))
        assert verdict.findings and not verdict.fixed and not verdict.lost

    def test_a_half_mended_fault_passes_and_says_so(self):
        half = tie_fault('q["hanging"] or raw[us] % 10 in (4, 6)')
        verdict = check_rules(scorer(half), accepted=saved(tie_fault()))
        assert not (verdict.findings or verdict.lost) and "is down to" in verdict.notes[0]

    def test_mending_one_of_two_faults_that_meet_leaves_the_other_accepted(self):
        known = saved(source("capot is 100", "recontra is three"))
        verdict = check_rules(scorer(source("capot is 100")), accepted=known)
        assert (verdict.findings, verdict.lost) == ((), ())
        assert [entry.diagnosis_id for entry in verdict.fixed] == ["recontra-multiplies:3"]

    def test_an_entry_whose_questions_are_passed_is_lost_and_not_fixed(self):
        program = Adapter(tie_fault("True"))
        program.answers = lambda q: (
            q["type"] == "score" and program.code["answer"](q)["outcome"] != "hanging"
        )
        verdict = check_rules(program, accepted=saved(tie_fault("True")))
        assert not verdict.fixed
        assert any(each.startswith("points in score questions: ") for each in verdict.lost)
        assert "doubled_tie: no answer decides this option any more" in verdict.lost

    def test_another_seed_or_edition_is_said_aloud_and_still_fails_a_spreading_fault(self):
        known = saved(tie_fault())
        verdict = check_rules(scorer(tie_fault()), accepted=known, seed=3)
        assert not verdict.findings and "saved with seed 0" in verdict.notes[0]
        older = evolve(known, source=evolve(known.source, edition=0))
        verdict = check_rules(scorer(tie_fault("True")), accepted=older)
        assert verdict.findings and "asks other questions" in verdict.notes[0]

    def test_a_file_of_the_second_release_passes_its_program_and_tells_its_limits(self):
        known = read_baseline(PROMISES / "second_when.yaml")
        verdict = check_rules(scorer(tie_fault()), accepted=known)
        assert verdict.accepted and not verdict.findings and "release 0.2" in verdict.notes[0]

    def test_a_list_of_the_second_release_passes_the_cases_it_names_and_all_once_renewed(self):
        known, text = read_baseline(PROMISES / "second_only.yaml"), tie_fault(RARE_TIES)
        verdict = check_rules(scorer(text), accepted=known)
        [listed], [unlisted] = verdict.accepted, verdict.findings
        assert {case.digest for case in listed.cases} == known.entries[0].only
        assert unlisted.diagnosis_id == listed.diagnosis_id == "sheet-off:0:1:0"
        assert "0.2 did not ask" in verdict.notes[0]
        renewed = check_rules(scorer(text), accepted=through_a_file(verdict))
        assert (renewed.findings, renewed.lost, renewed.notes) == ((), (), ())

    def test_a_list_of_the_second_release_still_fails_more_of_its_own_questions(self):
        known = read_baseline(PROMISES / "second_only.yaml")
        verdict = check_rules(scorer(tie_fault("True")), accepted=known)
        accepted = {case.digest for finding in verdict.accepted for case in finding.cases}
        assert verdict.findings and accepted == known.entries[0].only


@pytest.mark.slow
def test_the_pinned_file_repeats_its_check_exactly():
    """If the questions have changed since a release, raise EDITION."""
    known = read_baseline(PROMISES / "accepted_questions.yaml")
    verdict = check_rules(scorer(tie_fault()), accepted=known)
    assert verdict.accepted and (verdict.findings, verdict.lost) == ((), ())


@pytest.mark.slow
def test_an_adapter_that_answers_less_or_lacks_more_fails(belot, ask_only):
    ask_only("calls", "trick")
    command = f"cmd:'{sys.executable}' adapter.py"
    head = "def answer(q: Json) -> Json:\n"

    def check(kinds, greeting, *flags):
        only = f"    if q['type'] not in {kinds}: return {{}} if 'deal' in q else {greeting}\n"
        Path("adapter.py").write_text(source().replace(head, head + only))
        return belot("check-rules", command, "--json", *flags)

    check(["calls", "trick"], {}, "--save-accepted", "known.yaml", "--seed", "5")
    done = check(["trick"], {"lacks": ["belots"]}, "--accept", "known.yaml")
    assert (done.exit_code, done.lines[0]["differences"], done.lines[0]["notes"]) == (1, [], [])
    lost = {"legal in calls questions: no longer given", "belots: the program now lacks it"}
    assert lost <= set(done.lines[0]["lost"])


def games(error=lambda cards: cards % 10 == 1, totals=range(90, 140), key="points"):
    """Made contracts in hearts. The declarers write `error` too many."""
    lines = []
    for cards in (each for each in totals if each % 10 != 6):
        points = {"NS": (cards + 3) // 10 + error(cards), "EW": (162 - cards + 3) // 10}
        deal = {"contract": "hearts by S", "totals": {"cards": {"NS": cards}}}
        expect = {"outcome": "made"} | ({key: points} if key else {})
        lines.append(json.dumps(deal | {"expect": expect}) + "\n")
    return "".join(lines)


@pytest.fixture
def held(belot):
    """The status and the verdict. The report has to agree with the status."""

    def run(text, before=None, file="known.yaml"):
        if before:
            Path("games.jsonl").write_text(before)
            assert belot("why", "games.jsonl", "--save-accepted", file).exit_code == 0
        Path("games.jsonl").write_text(text)
        done = belot("why", "games.jsonl", "--accept", file, "--json", "--junit", "report.xml")
        report = ElementTree.parse("report.xml")
        red = report.findall(".//failure") + report.findall(".//error")
        assert bool(red) == bool(done.exit_code)
        return done.exit_code, done.lines[0]

    return run


def test_the_same_deals_are_held_exactly(held):
    assert held(games(), before=games())[0] == 0
    assert held(games(lambda cards: 7 * (cards % 10 == 1)))[0] == 1
    assert held(games(lambda cards: cards % 10 == 1 or cards == 103))[0] == 1
    assert held(games(lambda cards: cards == 101))[0] == 0


def test_a_deal_that_was_right_fails_though_the_count_stays_and_the_export_has_grown(held):
    before, moved = (games(lambda cards, own=own: cards in own) for own in ({93, 104}, {93, 114}))
    assert held(moved + games(lambda cards: 0, range(140, 150)), before)[0] == 1


def test_new_games_pass_only_with_the_same_error(held):
    status, found = held(games(totals=range(100, 152)), before=games())
    assert status == 0 and "not those that the accepted file" in found["notes"][0]
    assert held(games(lambda cards: 7 * (cards % 10 == 1), range(100, 152)))[0] == 1
    assert held(games(lambda cards: 1, range(100, 152)))[0] == 1


def test_a_mended_entry_is_shown_and_does_not_fail(held, belot):
    status, found = held(games(lambda cards: 0), before=games())
    assert (status, [(each["figure"], each["deals"]) for each in found["fixed"]]) == (
        0,
        [("points", 5)],
    )
    done = belot("why", "games.jsonl", "--accept", "known.yaml", "-o", "page.html")
    assert "Fixed, so delete" in done.stdout and "Fixed, so delete" in Path("page.html").read_text()


def test_a_mended_entry_gives_the_answers_of_its_example_whatever_is_remarked_on_it(held):
    def answers(**options):
        [entry] = held(games(lambda cards: 0), **options)[1]["fixed"]
        return entry["yours"], entry["correct"]

    # 111 and 51 are written as 11 and 5.
    assert answers(file=PROMISES / "accepted_games.yaml") == ("NS 12 : EW 5", "NS 11 : EW 5")
    saved = answers(before=games())
    data = yaml.safe_load(Path("known.yaml").read_text())
    assert data["accepted"][0]["example"] == ", where the rules give ".join(saved)
    data["accepted"][0]["example"] = "See ticket 7."
    Path("known.yaml").write_text(yaml.safe_dump(data))
    assert answers() == saved


def test_a_figure_that_is_no_longer_exported_is_lost_and_not_fixed(held, belot):
    status, found = held(games(key=None), before=games())
    assert (status, found["fixed"], found["lost"]) == (1, [], ["points: no longer given"])
    done = belot("why", "games.jsonl", "--accept", "known.yaml", "-o", "page.html")
    for text in (done.stdout, Path("page.html").read_text()):
        assert "points: no longer given" in text and "difference." not in text


def test_far_fewer_games_are_lost_coverage(held):
    status, found = held(games(totals=range(92, 96)), before=games())
    assert (status, found["fixed"]) == (1, []) and "down from 45" in found["lost"][0]


def test_a_deleted_entry_fails_again(held):
    held(games(), before=games())
    data = yaml.safe_load(Path("known.yaml").read_text())
    Path("known.yaml").write_text(yaml.safe_dump(data | {"accepted": None}))
    assert held(games())[0] == 1


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("accepted_games.yaml", games()),
        ("second_games.yaml", games()),
        ("second_games_only.yaml", games(lambda cards: cards in (93, 104))),
    ],
    ids=["format 2", "when", "only"],
)
def test_stored_files_still_accept_their_games(held, file, text):
    status, found = held(text, file=PROMISES / file)
    assert status == 0 and found["accepted"]


@pytest.mark.parametrize(
    ("old", "new", "line", "told"),
    [
        ("format: 2", "format: 4", 2, "reads formats up to 3"),
        ("wrong: 5", "wrong: five", 19, "is not a count"),
        ("wrong: 5", "wrong: 6", 13, "agrees with `wrong`"),
        ("  wrong: 5\n", "", 13, "needs `wrong`"),
        ("wrong: 5", "wrnog: 5", 19, "did you mean wrong?"),
        ("seen: [", "seen: [x", 21, "is not a digest"),
        ("games: {deals: 45, digest: bb9cf074}\n", "", 2, "needs `questions` or `games`"),
    ],
)
def test_a_spoiled_file_is_refused_with_its_line(belot, old, new, line, told):
    Path("games.jsonl").write_text(games())
    Path("known.yaml").write_text((PROMISES / "accepted_games.yaml").read_text().replace(old, new))
    done = belot("why", "games.jsonl", "--accept", "known.yaml")
    assert done.exit_code == 2 and told in done.stderr and f"known.yaml:{line}:" in done.stderr


def test_a_file_of_the_first_format_opens_as_people_edit_it(tmp_path):
    file = tmp_path / "known.yaml"
    file.write_text(
        "Rules: classic\nundecided:\naccepted:\n"
        "- {figure: Points, when: a tie, example: null}\n"
        "- {figure: belots, when: [], only: [09123456, 1234e567]}\n"
    )
    known = read_baseline(file)
    assert (str(known.rules), known.undecided) == ("classic", ())
    assert [(entry.figure, entry.condition, entry.only) for entry in known.entries] == [
        ("points", "a tie", None),
        ("belots", "anywhere", {"09123456", "1234e567"}),
    ]


def test_a_file_for_questions_is_refused_for_games(belot):
    Path("games.jsonl").write_text(games())
    done = belot("why", "games.jsonl", "--accept", PROMISES / "accepted_questions.yaml")
    assert done.exit_code == 2 and "belot check-rules" in done.stderr


def keys_reversed(text):
    def backwards(pairs):
        return dict(reversed(pairs))

    return "".join(
        json.dumps(json.loads(line, object_pairs_hook=backwards)) + "\n"
        for line in text.splitlines()
    )


def uneven(cards):
    """An error that differs from deal to deal, so that only its digests can pass it."""
    return cards % 7


def test_the_order_of_an_exports_keys_does_not_matter(held):
    assert held(keys_reversed(games(uneven)), before=games(uneven))[0] == 0


@pytest.mark.parametrize("order", [str, keys_reversed])
def test_a_stored_total_of_digests_passes_its_export_in_either_order_of_keys(held, order):
    """Release 9acbf70 saved the file from `keys_reversed(games(uneven))`."""
    file = PROMISES / "third_release/reversed_accepted.yaml"
    stored = file.read_bytes()
    status, found = held(order(games(uneven)), file=file)
    assert (status, found["fixed"], file.read_bytes()) == (0, [], stored)


def test_an_old_entry_that_cant_be_matched_says_to_save_again(held):
    old = (PROMISES / "accepted_games.yaml").read_text()
    other_games = games(totals=range(100, 152))
    assert held(other_games, file=PROMISES / "accepted_games.yaml")[0] == 0
    Path("known.yaml").write_text(old.replace("deed: writes 1 more", "deed: guesses"))
    assert held(games())[0] == 0
    status, found = held(other_games)
    assert status == 1 and "save it again" in found["changed"][0]


def test_a_renewed_file_has_ids_and_keeps_its_remarks(belot):
    old = (PROMISES / "accepted_games.yaml").read_text()
    Path("known.yaml").write_text(old.replace("  figure:", "  # See ticket 7.\n  figure:"))
    Path("games.jsonl").write_text(games())
    belot("why", "games.jsonl", "--save-accepted", "known.yaml")
    text = Path("known.yaml").read_text()
    [entry] = yaml.safe_load(text)["accepted"]
    assert (entry["deed"], entry["when"]) == ("sheet-off:1:0:0", ["both-end-in:1"])
    assert "# See ticket 7.\n- rule: When an undoubled" in text


def doubled_all_trumps(extra):
    """The program multiplies before it rounds: 258 is 52 under contra, and 103 under recontra."""
    rows = [
        (f"all-trumps by S {call}", cards, points + extra)
        for cards in range(150, 200, 10)
        for call, points in (("contra", 52), ("recontra", 103))
    ]
    rows += [("hearts by S contra", cards, 32) for cards in range(100, 150, 10)]
    deals = (
        {"contract": bid, "totals": {"cards": {"NS": cards}}, "expect": {"points": {"NS": points}}}
        for bid, cards, points in rows
    )
    return "".join(json.dumps(deal) + "\n" for deal in deals)


def test_an_option_that_a_fault_may_hide_is_undecided_so_the_mended_program_passes(held):
    """With a point more, a recontra's 103 looks like the 104 of the arena rules."""
    status, found = held(doubled_all_trumps(0), before=doubled_all_trumps(1))
    assert "round_after_contra" in yaml.safe_load(Path("known.yaml").read_text())["undecided"]
    assert (status, found["rules"], len(found["fixed"])) == (0, "arena,round_after_contra=true", 1)


def test_an_option_is_not_both_inferred_and_undecided(belot):
    """A doubled capot of 25 fits both values of the option that cancel the contra."""
    deal = {"contract": "hearts by S contra", "totals": {"capot": "NS"}}
    Path("games.jsonl").write_text(json.dumps(deal | {"expect": {"points": {"NS": 25}}}))
    [found] = belot("why", "games.jsonl", "--json", "--save-accepted", "known.yaml").lines
    known = yaml.safe_load(Path("known.yaml").read_text())
    for record in (found, known):
        assert record["rules"] == "arena" and "capot_cancels_contra" in record["undecided"]
    assert belot("replay", "games.jsonl", "--rules", found["judged_by"]).exit_code == 0
    done = belot("why", "games.jsonl", "--accept", "known.yaml")
    assert (
        done.exit_code == 0 and "arena, but for the undecided capot_cancels_contra" in done.stdout
    )
