## Generated list of files.
embedded += data/sets/exam.csv
embedded += data/sets/features.csv
embedded += data/sets/houses.csv
embedded += data/sets/noisy.csv
embedded += data/sets/outlier.csv
embedded += data/sets/three.csv
embedded += data/sets/valley.csv
embedded += data/sets/wave.csv
