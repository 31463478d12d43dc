package estimate

import "fmt"

// Within refuses a plan whose samples together hold more rows than a learner can take.
func (p *Plan) Within(sampleRows int) error {
	if p.Samples*p.data.Len() <= sampleRows {
		return nil
	}
	return fmt.Errorf("%d folds or draws of %d rows pass this learner's limit of %d rows in all; use fewer folds or rows, or estimator=holdout",
		p.Samples, p.data.Len(), sampleRows)
}
