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
