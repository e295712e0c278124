import grimp


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("parlour", cache_dir=None)
    circles = [
        (module, *way_back)
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if (way_back := graph.find_shortest_chain(imported, module))
    ]
    assert circles == []
