"""A D-Bus service made of objects with properties, as BlueZ's daemons are."""

import asyncio

from dbus_fast import DBusError, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

_MANAGER = "org.freedesktop.DBus.ObjectManager"
_PROPERTIES = "org.freedesktop.DBus.Properties"


def method(name, takes="", gives=""):
    """Only a call with this interface, member and signature reaches the function."""

    def mark(function):
        function.answers, function.gives = (name, takes), gives
        return function

    return mark


def variants(properties):
    def variant(value):
        if isinstance(value, Variant):
            return value
        return Variant({bool: "b", int: "u", str: "s", list: "as"}[type(value)], value)

    return {name: variant(value) for name, value in properties.items()}


class StandIn:
    NAME = ""

    def __init__(self):
        self.objects = {}
        self._tasks = set()
        self._methods = {
            function.answers: getattr(self, name)
            for kind in type(self).__mro__
            for name, function in vars(kind).items()
            if hasattr(function, "answers")
        }

    async def start(self, address):
        self.bus = await MessageBus(address, negotiate_unix_fd=True).connect()
        self.bus.add_message_handler(self._on_message)
        bus = "org.freedesktop.DBus"
        await self.call(bus, "/", f"{bus}.AddMatch", "s", "member='NameOwnerChanged'")
        await self.bus.request_name(self.NAME)

    async def stop(self):
        self.bus.disconnect()
        await self.bus.wait_for_disconnect()

    async def call(self, destination, path, name, signature, *body, fds=()):
        """Whether it was answered without an error."""
        interface, _, member = name.rpartition(".")
        message = Message(
            destination, path, interface, member, signature=signature, body=[*body], unix_fds=[*fds]
        )
        return (await self.bus.call(message)).message_type == MessageType.METHOD_RETURN

    def add(self, path, interfaces):
        self.objects[path] = interfaces
        self._signal("/", _MANAGER, "InterfacesAdded", "oa{sa{sv}}", path, self._wired(path))

    def remove(self, path):
        if interfaces := self.objects.pop(path, None):
            self._signal("/", _MANAGER, "InterfacesRemoved", "oas", path, list(interfaces))

    def change(self, path, interface, **properties):
        if path in self.objects:
            self.objects[path][interface].update(properties)
            body = interface, variants(properties), []
            self._signal(path, _PROPERTIES, "PropertiesChanged", "sa{sv}as", *body)

    def client_left(self, name):
        raise NotImplementedError

    @method(f"{_MANAGER}.GetManagedObjects", gives="a{oa{sa{sv}}}")
    def managed_objects(self, call):
        return [{path: self._wired(path) for path in self.objects}]

    @method(f"{_PROPERTIES}.Set", "ssv")
    def set(self, call, interface, name, value):
        assert variants(self.objects[call.path][interface])[name].signature == value.signature
        self.change(call.path, interface, **{name: value.value})

    def _wired(self, path):
        return {name: variants(properties) for name, properties in self.objects[path].items()}

    def _signal(self, path, interface, member, signature, *body):
        self.bus.send(Message.new_signal(path, interface, member, signature, list(body)))

    def _on_message(self, message):
        if message.member == "NameOwnerChanged" and not message.body[2]:
            self.client_left(message.body[0])
        handler = self._methods.get((f"{message.interface}.{message.member}", message.signature))
        if handler:
            self._tasks.add(task := asyncio.create_task(self._answer(message, handler)))
            task.add_done_callback(self._tasks.remove)
        return bool(handler)

    async def _answer(self, call, handler):
        try:
            body = handler(call, *call.body)
            body = await body if asyncio.iscoroutine(body) else body
            self.bus.send(Message.new_method_return(call, handler.gives, body or []))
        except DBusError as error:
            self.bus.send(Message.new_error(call, error.type, error.text))
