"""Filling in a page's form as a browser would, from a copy that may have gone stale."""

from html.parser import HTMLParser


class Form(HTMLParser):
    """The first form on a page that has the field `having`, with the values that it would send."""

    def __init__(self, client, response, having):
        super().__init__()
        self.client, self._forms, self._open = client, [], None
        self.feed(response.text)
        action, self.fields = next((action, fields) for action, fields in self._forms if having in fields)
        self.url = action or response.request["PATH_INFO"]

    @classmethod
    def at(cls, client, url, having):
        return cls(client, client.get(url), having)

    def send(self, changes=None):
        """A value of None unticks."""
        fields = {name: value for name, value in (self.fields | (changes or {})).items() if value is not None}
        as_sent = {name: str(value).replace("\r\n", "\n").replace("\n", "\r\n") for name, value in fields.items()}
        return self.client.post(self.url, as_sent, follow=True)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "form":
            self._forms.append((given.get("action"), {}))
        elif tag in ("textarea", "select") and "name" in given and self._forms:
            self._open = given["name"]
        elif tag == "option" and self._open and ("selected" in given or self._open not in self._fields):
            self._fields[self._open] = given.get("value", "")
        elif tag == "input" and "name" in given and self._forms:
            if given.get("type") not in ("checkbox", "radio"):
                self._fields[given["name"]] = given.get("value") or ""
            elif "checked" in given:
                self._fields[given["name"]] = given.get("value", "on")

    def handle_data(self, text):
        if self._open and self.lasttag == "textarea":
            self._fields[self._open] = text.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._open = None

    @property
    def _fields(self):
        return self._forms[-1][1]


def invite(client, study, pasted):
    """Pastes a list, and sends the preview as it is."""
    preview = client.post(f"/studies/{study.pk}/invite/", {"people": pasted})
    return Form(client, preview, "rows").send()
