"""The batch type ``Columns`` and the interface ``Stage`` that annotates it."""
