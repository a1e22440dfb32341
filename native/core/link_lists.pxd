cpdef list select_links(list links, int sort_field, Py_ssize_t start, Py_ssize_t stop)
