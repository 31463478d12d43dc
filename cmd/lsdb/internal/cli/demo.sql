-- A small corpus of invented news, written by a language model for this demo.
-- Each story has a section and two editions, original and plain.
.corpus add news articles.csv --text body

-- How complex is each section, from 0 (simple) to 1 (complex)?
SELECT meta ->> 'section' AS section, round(avg(complexity(text)), 2) AS complexity
FROM documents GROUP BY 1;

-- Any text can be tagged.
SELECT word, upos FROM pos_tag('Time flies like an arrow.');

-- Describe each document by numbers.
CREATE TABLE features AS
  SELECT meta ->> 'story' AS story, meta ->> 'edition' AS edition, f.*
  FROM documents, text_features(text) f;

-- Do the editions differ in more than length?
SELECT t2, p_value
FROM hotelling_t2('features', 'sample=edition pair=story exclude=words,sentences');

-- Which features tell them apart, and how well on stories that were held out?
SELECT model, test_error
FROM ucurve_select('features', 'edition', 'group=story outer=5 exclude=words,sentences');

-- To explore this store yourself, run: lsdb --demo demo.db, and then: lsdb demo.db
