"""The short pages that are shown in place of the table."""

from typing import Any, NoReturn

from tornado.web import HTTPError, RequestHandler

ERRORS = {
    403: "To sit at this table, open the whole link that the longsuit command printed.",
    404: "There is no such page.",
    405: "There is no such page.",
}
FAILURE = "Something went wrong. The terminal where longsuit runs may say why."


class Notices(RequestHandler):
    """Answers an error with a page of our own. Voilà's links to a CDN."""

    def fill(self, template: str, **values: Any) -> str:
        return str(self.settings["voila_jinja2_env"].get_template(template).render(**values))

    def get_login_url(self) -> NoReturn:
        # The token is in the link, so there is no form to send a stranger to.
        raise HTTPError(403)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        link = None if status_code == 403 else ("/", "Go to the table")
        self.finish(self.fill("notice.html.j2", notice=ERRORS.get(status_code, FAILURE), link=link))


class NotFoundHandler(Notices):
    def prepare(self) -> NoReturn:
        raise HTTPError(404)
