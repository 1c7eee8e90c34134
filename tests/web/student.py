"""What a student does on the page."""


def opened(context, site):
    page = context.new_page()
    page.goto(site)
    answered(page)
    return page


def answered(page):
    page.wait_for_selector("#coach[aria-busy=false]")
    return " ".join(page.inner_text("#verdict").split())


def type_in(page, name, text):
    page.locator("#files").get_by_role("button", name=name).press("Enter")
    page.get_by_label(name, exact=True).press("Control+a")
    page.keyboard.press("Delete")
    page.keyboard.insert_text(text)


def text_of(page, name):
    """The editor draws only the lines in view, so this asks the storage."""
    key = "name => localStorage[`war-kata 1 ${location.pathname} ${name}`]"
    return page.evaluate(key, name)


def run(page, code=None, tests=None):
    for name, text in [("war_test.py", tests), ("war.py", code)]:
        if text:
            type_in(page, name, text)
    page.keyboard.press("Control+s")
    return answered(page)


def press(page, name, where="body"):
    page.locator(where).get_by_role("button", name=name).first.press("Enter")
    return answered(page)


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").press("Enter")
    return download.value.path().read_bytes()


def bring(page, data):
    page.set_input_files("#zip", {"name": "w.zip", "mimeType": "", "buffer": data})
