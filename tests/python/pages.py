"""Reading a page in the browser."""


def texts(browser, selector):
    """In one step, since a chart replaces its elements when it is drawn again."""
    script = "return Array.from(document.querySelectorAll(arguments[0]), e => e.textContent.trim())"
    return browser.execute_script(script, selector)
