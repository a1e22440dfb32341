cdef object allocate_tree(tree_class, label)
