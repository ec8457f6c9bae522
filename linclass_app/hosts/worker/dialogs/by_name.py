"""The site's dialogs, by the names that `dialog_button` gives."""

from collections.abc import Callable

from linclass_app.hosts.worker.dialogs.base import Dialog, Situation
from linclass_app.hosts.worker.dialogs.share import share_dialog
from linclass_app.hosts.worker.dialogs.source import SourceDialog
from linclass_app.hosts.worker.dialogs.upload import UploadDialog

DIALOGS: dict[str, Callable[[Situation], Dialog]] = {
    "share": share_dialog,
    "source": SourceDialog,
    "upload": UploadDialog,
}
