"""The scripts and styles that Encode and Vocabulary share."""

BUTTON_FILES = ("picker/web/buttons.css", "picker/web/buttons.js")
