package sqlfuncs

import (
	"fmt"

	"lsdb/engine/space/windows"
	"lsdb/sqlfuncs/internal/fn"
)

var layerImageScalar = &fn.Scalar{
	Doc: fn.Doc{
		Name: "layer_image", Topic: fn.Selection,
		Summary: "Returns an image as it leaves one layer of a W-operator. The result is a square BLOB with a byte for each pixel, 0 or 255. " +
			"Each layer trims the border, and the last leaves one pixel, which is set for the class that sorts second.",
		Args: []fn.Arg{
			{Name: "name", Help: "The name of a fit of space=windows in the models table."},
			{Name: "image", Help: "An image of the size that the fit was trained on."},
			{Name: "layer", Help: "The layer, from 1. With 0, the input as the first layer sees it: padded, and black and white."},
		},
		Example: `
CREATE TABLE bars(image, upright);
INSERT INTO bars VALUES (x'010000010000010000', 1), (x'000100000100000100', 1), (x'000001000001000001', 1),
  (x'010101000000000000', 0), (x'000000010101000000', 0), (x'000000000000010101', 0);
INSERT OR REPLACE INTO models(name, fit)
  SELECT 'bars', fit FROM ucurve_select('bars', 'upright', 'space=windows image=image window=3 estimator=srm budget=1');
SELECT upright, hex(layer_image('bars', image, 1)) AS output FROM bars;`,
	},
	Run: func(c *fn.Call, out fn.Result) error {
		model, err := selectedFit(c)
		if err != nil {
			return err
		}
		operator, ok := model.Hypothesis.(*windows.Hypothesis)
		if !ok {
			return fmt.Errorf("model %q is of space=%s, and only one of space=windows has layers", c.Text(0), model.Space)
		}
		if c.Null(1) || c.Null(2) {
			return nil
		}
		layer, err := c.Int(2)
		if err != nil {
			return err
		}
		if layer < 0 || layer > len(operator.Layers) {
			return fmt.Errorf("layer must be from 0 to %d, not %d", len(operator.Layers), layer)
		}
		if err := operator.CheckImage(c.Args[1]); err != nil {
			return err
		}
		out.Blob(operator.After(c.Args[1].Bytes, layer))
		return nil
	},
}
