"""The options, files and protocols of TiMBL and MBT."""
