from pathlib import Path

import pytest
from helpers import RUFF


@pytest.fixture
def project(pytester):
    deals = pytester.mkdir("deals")
    (deals / "three.yaml").write_text(
        f"{RUFF}---\n{RUFF}expect: {{belots: {{NS: 20}}}}\n---\nhnds:"
    )
    (pytester.mkdir("unit") / "test_own.py").write_text("def test_own(): assert True")
    return pytester


def test_the_plugin_is_idle_until_a_project_opts_in(project):
    project.runpytest().assert_outcomes(passed=1)


def test_each_scenario_is_a_test_that_fails_with_its_explanation(project):
    project.makeini("[pytest]\ntestpaths = unit\nbelot_scenarios = deals")
    result = project.runpytest()
    result.assert_outcomes(passed=2, failed=2)
    result.stdout.fnmatch_lines(["*A ruff loses the belot*", "*belot_on_ruff=counts*", "*hnds*"])


def test_a_flag_opts_in_for_one_run(project):
    project.runpytest("--belot", "deals").assert_outcomes(passed=1, failed=2)


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [[], ["."], ["../cases"], [".", "../cases"]])
@pytest.mark.parametrize(
    "entry", ["../cases", "../cases/*.yaml", "../c*", "../cases ../cases/a.yaml"]
)
def test_scenarios_outside_the_project_run_once(pytester, monkeypatch, entry, arguments):
    (pytester.mkdir("cases") / "a.yaml").write_text(RUFF)
    monkeypatch.chdir(pytester.mkdir("project"))
    Path("pytest.ini").write_text(f"[pytest]\nbelot_scenarios = {entry}")
    pytester.runpytest("-c", "pytest.ini", *arguments).assert_outcomes(passed=1)


def test_a_named_folder_runs_though_pytest_would_not_enter_it(project):
    (project.path / "deals").rename(project.path / "build")
    project.makeini("[pytest]\nbelot_scenarios = build")
    project.runpytest().assert_outcomes(passed=2, failed=2)


@pytest.mark.parametrize("arguments", [["unit"], ["--ignore", "deals"], ["-k", "test_own"]])
def test_a_choice_of_other_tests_leaves_the_scenarios_out(project, arguments):
    project.makeini("[pytest]\nbelot_scenarios = deals")
    project.runpytest(*arguments).assert_outcomes(passed=1)


@pytest.mark.parametrize("arguments", [[], ["unit"]])
@pytest.mark.parametrize("entry", ["daels", "deals/*.json", "unit"])
def test_an_entry_that_names_no_scenario_is_an_error(project, entry, arguments):
    project.makeini(f"[pytest]\nbelot_scenarios = deals {entry}")
    result = project.runpytest(*arguments)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert entry in result.stderr.str()
