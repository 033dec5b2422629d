"""The armies of Bundeswehr. The Soviet nation and side share a name."""

SOVIET, GERMAN, BRITISH = "soviet", "west-german", "british"
NATO = "nato"
