"""One reader for each kind of file: delimited text, workbooks and ARFF."""
