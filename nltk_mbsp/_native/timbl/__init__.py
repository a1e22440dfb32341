"""Native readers and writers of the TiMBL file formats."""
