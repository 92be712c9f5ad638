kernelpad_layer(link USES support LINKS deps::beast deps::json)
