from pdfgauge.cli.main import main

main()
