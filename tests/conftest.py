"""`--no-skips`, for a machine that has everything: there a skipped test hides a fault."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips was given, but: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


@pytest.fixture
def no_leads(monkeypatch):
    """For tests of other things, whose hands all have the same cards and would give a lead."""
    from integrity.results import Examination

    monkeypatch.setattr("integrity.review._within", lambda *_: Examination())
