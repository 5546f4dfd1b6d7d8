"""Rules for the source that neither ruff nor import-linter checks."""

import grimp


def test_no_two_files_import_each_other():
    graph = grimp.build_graph("pdfgauge", "pdfgauge_generators", cache_dir=None)
    mutual = [
        (module, other)
        for module in graph.modules
        for other in graph.find_modules_directly_imported_by(module)
        if graph.direct_import_exists(importer=other, imported=module)
    ]
    assert mutual == []


def test_the_model_imports_nothing_else_of_ours():
    graph = grimp.build_graph("pdfgauge", cache_dir=None)
    assert graph.find_upstream_modules("pdfgauge.model", as_package=True) == set()
