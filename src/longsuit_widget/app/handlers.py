"""The page server's request handlers, where they differ from Voilà's."""

from typing import Any, NoReturn

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, RequestHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

NOTICES = {
    403: "To sit at this table, open the whole link that the longsuit command printed.",
    404: "There is no such page.",
}
FAILURE = "Something went wrong. The terminal where longsuit runs may say why."


class Notices(RequestHandler):
    """Answers an error with a short page of our own. Voilà's links to a CDN."""

    def get_login_url(self) -> NoReturn:
        # The token is in the link, so there is no form to send a stranger to.
        raise HTTPError(403)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        template = self.settings["voila_jinja2_env"].get_template("notice.html.j2")
        self.finish(template.render(status=status_code, notice=NOTICES.get(status_code, FAILURE)))


class PageHandler(Notices, TornadoVoilaHandler):
    """Starts a kernel and streams the page."""

    async def prepare(self) -> None:
        await super().prepare()  # type: ignore[misc]
        # Reading the token sets its cookie. Without that, the beacon that a closing page sends to
        # end its kernel is refused, and every reload leaves a kernel behind.
        _ = self.xsrf_token


class NotFoundHandler(Notices, JupyterHandler):
    def get(self) -> NoReturn:
        raise HTTPError(404)


class KernelSocket(VoilaKernelWebsocketHandler):
    """Carries the table's messages."""

    async def open(self, kernel_id: str) -> None:
        # An answer is several small messages, and Nagle's algorithm holds the last for 40 ms.
        self.set_nodelay(True)
        await super().open(kernel_id)
