#!/usr/bin/python3
"""Opens an export in LibreOffice Calc, types into one cell and saves, in each language and way.

Usage: trips.py FOLDER. The folder holds export.csv and export.xlsx, and gets a file for each trip.
CalcTripTest runs this, and then imports those files.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

CSV = "Text - txt - csv (StarCalc)"
XLSX = "Calc MS Excel 2007 XML"

# Filter options: separators, quote, encoding (76 is UTF-8), first line, column types, language,
# whether quoted cells are text, and whether to detect dates (on saving: to save cells as shown).
DIALOG_OPEN = "44/59/9,34,76,1,,0,false,false"
DIALOG_SAVE = "44,34,76,1,,0,false,true,true"

# By the name of the saved file: what is opened, with which options, and how it is saved.
TRIPS = {
    "headless.csv": ("export.csv", None, CSV, None),
    "dialog.csv": ("export.csv", DIALOG_OPEN, CSV, DIALOG_SAVE),
    "dates.csv": ("export.csv", "44/59/9,34,76,1,,0,false,true", CSV, DIALOG_SAVE),
    "semicolons.csv": ("export.csv", DIALOG_OPEN, CSV, "59,34,76,1,,0,false,true,true"),
    "workbook.xlsx": ("export.xlsx", None, XLSX, None),
}

# The first row's credit limit, as each language types it.
CELL = "E2"
TYPED = {"en-US": "6000.5", "de-DE": "6000,5"}

PROFILE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{0}</value></prop>
<prop oor:name="ooLocale"><value>{0}</value></prop>
</item></oor:items>"""


def properties(**values):
    return [PropertyValue(Name=name, Value=value) for name, value in values.items() if value]


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            context = resolver.resolve(f"uno:{pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("Calc did not start.")


def travel(desktop, folder, language):
    for name, (source, opening, kind, saving) in TRIPS.items():
        how = properties(Hidden=True, FilterName=opening and CSV, FilterOptions=opening)
        document = desktop.loadComponentFromURL((folder / source).as_uri(), "_blank", 0, how)
        sheet = document.Sheets[0]
        sheet.getCellRangeByName(CELL).FormulaLocal = TYPED[language]
        saved = folder / f"{language[:2]}-{name}"
        document.storeToURL(saved.as_uri(), properties(FilterName=kind, FilterOptions=saving))
        document.close(True)

    # As a spreadsheet opens a CSV where the semicolon alone sets cells apart.
    how = properties(Hidden=True, FilterName=CSV, FilterOptions="59,34,76,1")
    document = desktop.loadComponentFromURL((folder / "export.csv").as_uri(), "_blank", 0, how)
    formulas = document.Sheets[0].queryContentCells(16).RangeAddressesAsString
    document.close(True)
    if formulas:
        sys.exit(f"Split at semicolons, the export has formulas in {formulas}.")


def main(folder):
    for language in TYPED:
        with tempfile.TemporaryDirectory() as profile:
            settings = Path(profile, "user", "registrymodifications.xcu")
            settings.parent.mkdir()
            settings.write_text(PROFILE.format(language))
            pipe = f"pipe,name=holdfast-{os.getpid()}-{language}"
            installation = f"-env:UserInstallation={Path(profile).as_uri()}"
            with subprocess.Popen(["soffice", installation, "--headless", f"--accept={pipe};urp"]):
                desktop = connect(pipe)
                try:
                    travel(desktop, folder, language)
                finally:
                    desktop.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
