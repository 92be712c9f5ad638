kernelpad_layer(session USES modules python LINKS deps::json)
