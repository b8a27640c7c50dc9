"""Fetches a report's files through the API, and opens them as their readers would."""

import csv
import io
import json
import subprocess
import zipfile

import openpyxl
import pytest

from tests import needs


def download(client, study, query):
    """The bytes of the file that this query string asks for."""
    return client.get(f"/api/v1/reports/{study.pk}/download/?{query}").content


def open_bundle(client, study, *, identifying=False):
    """The study's bundle, as a ZipFile."""
    return zipfile.ZipFile(io.BytesIO(download(client, study, _query("zip", identifying))))


def open_workbook(client, study, *, identifying=False):
    """The study's workbook, as openpyxl reads it."""
    return openpyxl.load_workbook(io.BytesIO(download(client, study, _query("xlsx", identifying))))


def text_of(pdf):
    """The words in a PDF's bytes, on one line."""
    text = subprocess.check_output([needs.program("pdftotext"), "-layout", "-", "-"], input=pdf)
    return " ".join(text.decode().split())


def _query(kind, identifying):
    return f"kind={kind}&identifying=1" if identifying else f"kind={kind}"


def assert_r_agrees(bundle, folder):
    """Runs the bundle's R script in the folder, and compares every figure that it prints with `report.json`."""
    bundle.extractall(folder)
    printed = subprocess.check_output([needs.program("Rscript"), "recompute.R"], cwd=folder, text=True)
    unchecked = {(row["item"], row["figure"]): row["value"] for row in csv.DictReader(printed.splitlines())}

    def take(item, *names):
        return [float(unchecked.pop((item, name))) for name in names]

    figures = json.loads(bundle.read("report.json"))
    for item in figures["likert"]:
        if item["n"] and "reliability" in item:
            _assert_ratings_agree(item, take)
    by_profile = {scored["profile"]: scored["alarms"] for scored in figures["by_profile"]}
    for profile, alarms in (by_profile or {"": figures["alarms"]}).items():
        for event, performance in alarms.items():
            _assert_performance_agrees(f"{event}: {profile}" if profile else event, performance, take)
    assert unchecked == {}


def _assert_ratings_agree(item, take):
    leading, papers = item["reliability"]["icc"]["Q,k"], item["reliability"]["icc"]["3,k"]
    ours = [item["mean"], item["sd"], leading["value"], papers["value"], *papers["ci"], papers["f"]]
    theirs = take(item["key"], "mean", "sd", "iccqk", "icc3k", "icc3k_low", "icc3k_high", "f")
    assert theirs == pytest.approx(ours, abs=1e-6)
    assert take(item["key"], "iccqk_low", "iccqk_high") == pytest.approx(leading["ci"], abs=0.02)


def _assert_performance_agrees(item, performance, take):
    tables = {"": performance["metrics"]}
    if performance["coverage"] < 1:
        tables["_observed_only"] = performance["observed_only"]
    for suffix, metrics in tables.items():
        for name, metric in metrics.items():
            assert take(item, name + suffix) == pytest.approx([metric["value"]], abs=1e-6)
            # R draws other resamples, so a limit may differ by one clip.
            limits = take(item, f"{name}{suffix}_low", f"{name}{suffix}_high")
            assert limits == pytest.approx(metric["bootstrap"], abs=max(0.02, 1.01 / metric["n"]))
