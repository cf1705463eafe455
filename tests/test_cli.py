import io
import json
import subprocess
import sys
from itertools import chain, repeat

import pytest
from support import DATA

import guandan as gd
from guandan._cli import main
from guandan._cli.phrases import phrases
from guandan._cli.typed_cards import cards_for_ranks


@pytest.fixture
def run(capsys):
    def output_of(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return output_of


@pytest.fixture
def play(run, monkeypatch):
    def screen_after(lines, *arguments):
        typed = iter(lines)

        def answer(prompt):
            print(prompt)
            line = next(typed, None)
            if line is None:
                raise EOFError
            return line

        monkeypatch.setattr("builtins.input", answer)
        return run("play", "--seed", "7", *arguments)

    return screen_after


def test_the_package_runs_as_a_module():
    command = [sys.executable, "-m", "guandan", "simulate", "300", "--seed", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ("300 deals in" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize(
    ("flags", "function"), [([], gd.simulate), (["--matches"], gd.simulate_matches)]
)
def test_simulate_prints_the_summary(run, flags, function):
    rules = "tournament,long_runs=true,promotion=4/2/1,run_low=3"
    printed = json.loads(run("simulate", "40", "--seed", "3", "--rules", rules, "--json", *flags))
    rules = gd.TOURNAMENT.replace(long_runs=True, promotion=(4, 2, 1), run_low="3")
    assert function(40, rules=rules, seed=3).summary().items() <= printed.items()


def test_simulate_draws_a_bar_on_a_terminal(run, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    run("simulate", "50")
    assert "0/50 deals" in terminal.getvalue()


def test_moves_lists_text_or_json(run):
    assert run("moves", "S3 S9", "H2", "--level", "2", "--beat", "D4 C4") == "pass\npair 9: S9 H2\n"
    printed = json.loads(
        run("moves", "S9 C9 D9 H2", "--level", "2", "--rules", "tournament", "--json")
    )
    assert printed["count"] == len(printed["moves"])
    assert (printed["moves"][-1]["kind"], printed["moves"][-1]["wilds"]) == ("bomb", ["9"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["moves", "S3 BJ", "--level", "2"], "ambiguous"),
        (["moves", "S3", "--level", "1"], "not a level"),
        (["moves", "S3", "--level", "2", "--rules", "folk,long_runs=maybe"], "long_runs"),
        (["simulate", "-5"], "n must be"),
        (["simulate", "5", "--players", "clever"], "'clever'"),
        (["arena", "no_such_module:bot", "random"], "cannot load the player"),
        (["replay", str(DATA / "absent.json")], "absent.json"),
        (["replay", str(DATA / "moves.jsonl")], "moves.jsonl: record"),
        (["hint", ""], "no cards"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, arguments, message):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), message in printed.err) == ("", 1, True)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("deal", "(out 1st)"), ("match", "(to seat "), ("view", "holds 27 cards")],
)
def test_replay_prints_each_kind_of_record(run, name, expected):
    assert expected in run("replay", str(DATA / f"{name}_v1.json"))


def test_replay_prints_every_move_in_order(run):
    printed = run("replay", str(DATA / "deal_v1.json"), "--style", "zh")
    place = 0
    for seat, move in gd.Deal.from_json((DATA / "deal_v1.json").read_text()).history:
        place = printed.index(f"seat {seat}  {move:zh}", place) + 1
    assert "goes up" in printed[place:]


def test_arena_takes_a_users_own_player(run, tmp_path, monkeypatch):
    (tmp_path / "last_bot.py").write_text("def bot(view):\n    return view.legal_moves()[-1]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    printed = json.loads(
        run("arena", "last_bot:bot", "greedy", "--deals", "9", "--seed", "1", "--json")
    )
    expected = gd.arena.compare(lambda view: view.legal_moves()[-1], "greedy", 9, seed=1)
    assert (printed["mean"], tuple(printed["interval"])) == (expected.mean, expected.interval)


def test_hint_shows_the_arrangement_and_a_move(run):
    assert run("hint", "S3 D4 S5 S6 S7 SK DK", "--beat", "C9 D9").splitlines() == [
        "Fewest moves: 2",
        "  pair K: SK DK",
        "  straight 7: S3 D4 S5 S6 S7",
        "Suggested: pair K: SK DK",
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_play_goes_through_a_whole_match_on_hints(play, language):
    lines = chain(["h", "s", "c", "?"], repeat("y", 5000))
    screen, said = play(lines, "--lang", language, "--rules", "tournament"), phrases(language)
    assert screen.splitlines()[-1] in (said["match_won"], said["match_lost"])
    assert all(
        said[name].split("{")[0] in screen for name in ("hint", "count", "tribute", "return")
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_mistyped_move_explains_itself_and_asks_again(play, language):
    low, *_, high = gd.Deal(seed=7).hands[0].sorted(2)
    screen = play(["what", "RRR", f"{low} {high}", "x"], "--lang", language)
    said = phrases(language)
    assert all(text in screen for text in ("what", said["not_in_hand"], said["not_a_combination"]))
    assert screen.endswith(said["bye"] + "\n")


@pytest.mark.parametrize(
    ("text", "cards"),
    [("5", "D5"), ("3 4 5 6 7", "S3 S4 S5 S6 S7"), ("10*", "DT H2"), ("2", "C2"), ("S5", None)],
)
def test_ranks_alone_pick_the_cards_that_are_missed_least(text, cards):
    view = gd.Deal.from_hands(["S3 S4 S5 D5 S6 S7 DT H2 C2", "SA", "DA", "CA"], "2").view(0)
    assert cards_for_ranks(text, view) == (cards and gd.Hand(cards))
