"""The head unit's screen. It draws a View, sends Events and decides nothing.

`layout.arrange` turns a View into a Scene of plain shapes; `window` paints that with Kivy.
"""
