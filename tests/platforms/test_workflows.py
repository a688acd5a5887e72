from tests.platforms.machines import ROOT, call, conda


def test_actionlint_finds_nothing():
    tools = conda("actionlint", "actionlint", "shellcheck") / "bin"
    workflows = list((ROOT / ".github" / "workflows").glob("*.yml"))
    assert workflows
    assert call(tools / "actionlint", "-shellcheck", tools / "shellcheck", *workflows) == ""
