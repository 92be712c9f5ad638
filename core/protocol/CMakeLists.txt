kernelpad_layer(protocol USES support LINKS deps::json)
