"""A frontend's side of the protocol, without a browser."""

import base64

from predecon.workspace.commands import LoadFile, OpenLink, SetSettings
from predecon.workspace.protocol import Message, NumberedCommand, ViewUpdate
from predecon.workspace.workspace import Workspace


class Client:
    """Numbers its commands, as the frontend does."""

    def __init__(self, **query):
        self.workspace = Workspace()
        self.sequence = 0
        self.update = self.send(OpenLink(query=query))[0]

    def send(self, *commands, **views):
        numbered = [
            NumberedCommand(sequence=sequence, command=command)
            for sequence, command in enumerate(commands, self.sequence + 1)
        ]
        self.sequence += len(commands)
        self.workspace.receive(Message(commands=numbered, views=views))
        return list(self.workspace.iterate_updates())

    def load(self, text):
        self.send(LoadFile(name="a.csv", base64=base64.b64encode(text.encode()).decode()))

    def set_settings(self, **settings):
        """Return the errors."""
        return self.send(SetSettings(settings=settings))[0].errors

    def request_payload(self, request):
        self.send()
        [view] = [update for update in self.send(view=request) if isinstance(update, ViewUpdate)]
        assert view.error == ""
        return view.payload

    @property
    def scene(self):
        return self.workspace.state.scene
