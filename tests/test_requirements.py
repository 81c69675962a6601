"""What pyproject.toml and constraints.txt install, on each Python that we allow."""

import sys
import tomllib
from collections import Counter

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from gamenight.common import extras
from tests.helpers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(30)))
# As `pip download --only-binary :all: --python-version` finds.
LAST_PYTHON_WITH_WHEELS = {
    ("numpy", "==2.4.6"): (3, 14),
    ("scipy", "==1.17.1"): (3, 14),
    ("open-spiel", "==2.0.2"): (3, 14),
    ("pettingzoo", "==1.28.0"): (3, 14),
}


def on(python, lines):
    every = (Requirement(line) for line in lines if not line.startswith("#"))
    return [r for r in every if not r.marker or r.marker.evaluate({"python_version": python})]


def wanted_on(python):
    optional = [each for extra in PROJECT["optional-dependencies"].values() for each in extra]
    return on(python, PROJECT["dependencies"] + optional)


def pins_on(python):
    return on(python, (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("python", PYTHONS)
def test_each_requirement_has_one_pin_which_it_allows(python):
    pins = pins_on(python)
    assert set(Counter(canonicalize_name(pin.name) for pin in pins).values()) == {1}
    versions = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    for wanted in wanted_on(python):
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted


@pytest.mark.parametrize("python", PYTHONS)
def test_no_python_is_given_a_version_that_is_known_to_have_no_wheels_for_it(python):
    wanted, version = {each.name for each in wanted_on(python)}, tuple(map(int, python.split(".")))
    for pin in pins_on(python):
        if pin.name in wanted:
            assert version <= LAST_PYTHON_WITH_WHEELS.get((pin.name, str(pin.specifier)), version)


def test_on_the_newest_python_gymnasium_needs_no_pettingzoo_and_that_says_what_to_do(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: module == "gymnasium")
    monkeypatch.setattr(sys, "version_info", (3, 15, 0))
    extras.need("rl", only="gymnasium")
    for extra, library in (("rl", "PettingZoo"), ("openspiel", "OpenSpiel")):
        with pytest.raises(ImportError, match=rf"{library} has no release .* 3\.11 to 3\.14"):
            extras.need(extra)
