kernelpad_layer(link USES support LINKS deps::boost deps::json)
