"""The script that `bundle` makes, run in Chromium."""

from contextlib import closing

import pytest

from functions.web.bundle import bundle


@pytest.fixture
def run(browser):
    """Returns what the modules added to `ran`, and the console's errors."""

    def run_modules(modules):
        page.evaluate("window.ran = [], window.errors = [], console.error = (...all) => errors.push(all.join(' ')), 0")
        page.add_script_tag(content=bundle(modules))
        return page.evaluate("[ran, errors]")

    with closing(browser.new_page()) as page:
        yield run_modules


def test_each_module_runs_once_after_its_imports_and_keeps_its_own_names(run):
    modules = {
        "app.js": 'ran.push(twice(one), typeof own);\nimport {\n  twice,\n  ONE as one,\n} from "./lib/sums.js";',
        "lib/sums.js": """import { Box, later } from '../box.js'
export const ONE = new Box().size;
const own = 2;
export function twice(value) { return own * value; }
ran.push(later.name) // No line follows.""",
        "box.js": "const own = 1;\nexport class Box { size = own; }\nexport async function later() {}\nran.push('box')",
    }
    assert run(modules) == [["box", "later", 2, "undefined"], []]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('throw new Error("Oops");', "Oops"),
        ("undeclared = 1;", "undeclared is not defined"),
        ('import { a } from "./absent.js";', "There is no module absent.js."),
        ('import { b } from "./good.js";', "good.js does not export b."),
        ('import { a } from "./user.js";', "bad.js imports itself."),
        ("export default 1;", "work here: export default 1;"),
        ('import * as all from "./good.js";', "work here: import * as all"),
    ],
)
def test_a_module_that_fails_is_named_and_stops_only_those_that_import_it(run, source, cause):
    modules = {
        "bad.js": f"{source}\nexport const made = 1;",
        "user.js": 'import { made } from "./bad.js";\nran.push("user");',
        "good.js": 'export const a = 1;\nran.push("good");',
    }
    ran, errors = run(modules)
    assert (ran, [error.split()[0] for error in errors]) == (["good"], ["bad.js", "user.js"])
    assert cause in errors[0]
