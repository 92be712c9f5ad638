kernelpad_layer(source USES syntax LINKS deps::json)
