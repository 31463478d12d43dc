package sqlfuncs

import "lsdb/sqlfuncs/internal/fn"

// Function describes one form of an SQL function: its usage, summary,
// arguments, options, result columns and an example.
type Function = fn.Description

// Catalog describes every function, in the order of the reference.
func Catalog() []Function {
	var catalog []Function
	for _, function := range functions() {
		catalog = append(catalog, function.Describe())
	}
	return catalog
}

// functions lists every declaration.
func functions() []fn.Function {
	return []fn.Function{
		// Model selection
		ucurveSelect, ucurvePath, ucurveError, ucurveErrorTable, ucurveCheck, ucurveLattice,
		predictTable, predictScalar, describeModel, vcBound, vcSampleSize,
		layerImageScalar,

		// Tests of means
		hotellingTable, hotellingAggregate, hotellingOneAggregate, hotellingEffects, gelTest, gelWeights,

		// Tagging
		posTag, posTagLine, tokenize, splitSentences, nounPhrases, stemWord, countSyllables, trainTagger, evaluateTagger,

		// Complexity, classifiers and simplification
		complexityScalar, complexityTable, explainComplexity, textFeatures,
		trainClassifier, evaluateClassifier, classifyScalar, classifyTable,
		simplifyScalar, simplifyTable, trainSimplifier, alignSentences, sariAggregate, bleuAggregate,

		// Corpora
		kwicTable, ngramsTable, collocationsTable, keywordsTable, tfidfTable, searchTable,

		// Word vectors
		trainEmbeddings, embedFunction, similarWords, cosineFunction,

		// General
		regexpFunction, seriesFunction, vectorGetFunction,
		medianFunction, percentileFunction, stddevFunction, corrFunction, spearmanFunction,
	}
}
