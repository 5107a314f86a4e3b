"""Answering the browser's messages."""

from collections.abc import Callable

from longsuit_widget.table import messages
from longsuit_widget.table.core import Sitting
from longsuit_widget.table.log import report
from longsuit_widget.table.messages import RefusalError
from longsuit_widget.table.play import commands
from longsuit_widget.table.saves.preferences import Preferences
from longsuit_widget.table.settings import SettingError, Settings, Upload, choose


class Inbox:
    def __init__(
        self,
        sitting: Sitting,
        settings: Settings,
        preferences: Preferences,
        send_again: Callable[[], None],
    ) -> None:
        self.answering = False
        self._sitting = sitting
        self._settings = settings
        self._preferences = preferences
        self._send_again = send_again

    def answer(
        self, message: messages.Message | messages.Malformed, buffers: list[memoryview]
    ) -> str | None:
        """Do as the message says, or give the reason for refusing."""
        self.answering = True
        try:
            if isinstance(message, messages.Malformed):
                raise RefusalError(f"The table cannot read that request. {message.cause}.")
            self._dispatch(message, buffers)
        except RefusalError as refusal:
            return str(refusal)[:300].encode(errors="replace").decode()
        except Exception as error:
            # Left alone, it would show in no log, and its text would reach the browser.
            report(f"Long Suit could not handle {type(message).__name__}", error)
            return "Something went wrong at the table. The server's terminal has the details."
        finally:
            self.answering = False
        return None

    def _dispatch(self, message: messages.Message, buffers: list[memoryview]) -> None:
        sitting = self._sitting
        self._preferences.recall()
        match message:
            case messages.Hello():
                if sitting.memory.awaits_token:
                    sitting.memory.open_for_browser(message.token)
                    self._preferences.recall()
                    sitting.open()
            case messages.Ping():
                if message.revision != sitting.screen.revision:
                    self._send_again()
                sitting.refresh()
            case messages.Set():
                self._set(message, buffers)
            case messages.OwnPicture(action="use"):
                self._preferences.use_picture(message.name, message.chair)
            case messages.OwnPicture():
                self._preferences.remove_picture(message.name, message.chair)
            case _:
                commands.perform(sitting, message)

    def _set(self, message: messages.Set, buffers: list[memoryview]) -> None:
        value = Upload(buffers[0]) if buffers else message.value
        try:
            choose(self._settings, message.name, value, message.chair)
        except SettingError as error:
            raise RefusalError(str(error)) from None
