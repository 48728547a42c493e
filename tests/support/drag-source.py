"""A window from which one file can be dragged, as from a file manager.

Its title becomes "Accepted" once the window under the pointer would take the drop.
"""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, Gtk


def watch(_button, drag):
    drag.connect("action-changed", lambda _, action: action and window.set_title("Accepted"))


button = Gtk.Button(label="File")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-begin", watch)
button.connect(
    "drag-data-get", lambda _b, _d, data, *_: data.set_uris([Path(sys.argv[1]).as_uri()])
)
button.connect("drag-end", Gtk.main_quit)

window = Gtk.Window(title="Drag source", default_width=100, default_height=80)
window.add(button)
window.move(0, 960)
window.show_all()
Gtk.main()
